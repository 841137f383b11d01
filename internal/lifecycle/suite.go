package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/stop"
)

// Options are those of package suite, which documents them.
type Options struct {
	Parallel        bool
	Serial          []string
	Inherit         bool
	Timeout         time.Duration
	CleanupTimeout  time.Duration
	HandleInterrupt bool
}

const defaultCleanupTimeout = 30 * time.Second

// suite is what the levels of one suite share.
type suite struct {
	Options
	watch *stop.Watch
}

// Open makes l the level of a suite on t. It calls nothing of script yet.
func (l *Level) Open(t *testing.T, script Script) {
	l.t, l.script, l.kind, l.phase = t, script, suiteLevel, running
	l.suite = &suite{Options: Options{CleanupTimeout: defaultCleanupTimeout}}
	l.mark()
	l.join()
	if test := l.enclosingTest(); test != nil {
		l.suite.watch = stop.Open(test.Context(), t, test.suite.watch)
	} else {
		l.suite.watch = stop.Open(context.Background(), t, nil)
	}
}

// Nested reports whether the suite is run by a test of another suite.
func (l *Level) Nested() bool { return l.enclosingTest() != nil }

func (l *Level) enclosingTest() *Level {
	test := l.up
	for test != nil && test.kind == suiteLevel {
		test = test.up
	}
	return test
}

// Play runs an open suite's hooks and its body, which calls Test.
func (l *Level) Play(o Options) {
	defer l.endBody()
	l.configure(o)
	if cause := l.suite.watch.Cause(); cause != "" {
		l.halted = true
		l.Errorf(notRun, cause)
		l.script.Call(Body) // each test says the same of itself
		return
	}
	l.haltIfStopping()
	l.play()
}

func (l *Level) configure(o Options) {
	if o.CleanupTimeout == 0 {
		o.CleanupTimeout = defaultCleanupTimeout
	}
	l.suite.Options = o
	l.suite.watch.Reserve(o.CleanupTimeout)
	if o.HandleInterrupt {
		l.suite.watch.HandleInterrupt()
	}
}
