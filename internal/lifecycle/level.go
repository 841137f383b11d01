// Package lifecycle runs a suite, a test or a subtest on a *testing.T. All
// three are a Level: setup hooks, a body, and teardown that unwinds through
// t.Cleanup. It knows nothing of instances; a Script stands for those.
package lifecycle

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/limit"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
)

// A Script is the user's code that a level runs.
type Script interface {
	// Begin is called on the level's goroutine, before any hook or pause.
	Begin(t *testing.T)
	// Call calls the body, or one of the hooks that the suite has.
	Call(Hook)
	// Line is where a message points that no call of the user's has caused.
	Line() stack.Line
	// Hint returns lines to add to the report of a panic.
	Hint() string
	// End is called after the last cleanup that the level knows of. It is
	// always called for a suite, and for a test only if t can keep it alive.
	End()
}

// A Level is one run of a suite, a test or a subtest.
type Level struct {
	script Script
	method string // of a test or subtest
	suite  *suite
	t      *testing.T
	up     *Level        // the parent; for a suite, the nearest level on or above t
	host   *Level        // the first level on t: itself, unless suites share their t
	clock  *clock.Clock  // nil without a timeout
	waited time.Duration // in Parallel
	kind   kind
	halted bool  // it has been told of an early stop
	helper int32 // atomic: 1 if the library's frames are to be marked as helpers

	mu      sync.Mutex // guards what follows
	ctx     context.Context
	cancel  context.CancelFunc
	pending int32 // cleanups that have yet to return
	phase   phase

	// What is true of t as a whole is kept in the host.
	exposed   bool // the user has t, and it is in hosts
	hasPlain  bool // it is exposed, or a test below it is
	settingUp bool // a SetupSuite is running
	serial    bool // it is listed in Options.Serial
	parallel  bool
	hasPaused bool  // a subtest has paused
	running   int32 // atomic: calls of t.Run in progress
	held      []*limit.Limit
}

type kind uint8

const (
	suiteLevel kind = iota
	testLevel
	subtestLevel
)

type phase uint8

const (
	unstarted phase = iota
	running         // in the setup hooks or the body
	waiting         // for parallel subtests
	unwinding
	ended
)

// Method returns the name of the test method that l is, or is a subtest of.
func (l *Level) Method() string { return l.method }

// Waited returns how long l was paused in Parallel.
func (l *Level) Waited() time.Duration { return l.waited }

// Logf logs a message under the user's line.
func (l *Level) Logf(format string, args ...any) {
	report.Log(l.t, l.line(), fmt.Sprintf(format, args...))
}

// Errorf is Logf followed by t.Fail.
func (l *Level) Errorf(format string, args ...any) {
	report.Error(l.t, l.line(), fmt.Sprintf(format, args...))
}

// Fatalf is Logf followed by t.FailNow.
func (l *Level) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
	l.t.FailNow()
}

// line returns the line at which the user called the library or, if this is
// not such a call, the script's.
func (l *Level) line() stack.Line {
	return stack.Current().Within(guardName).Within(runCleanupName).User().Line().Or(l.script.Line())
}

// get reads a field that l.mu guards.
func get[V any](l *Level, field *V) V {
	l.mu.Lock()
	defer l.mu.Unlock()
	return *field
}

// set writes a field that l.mu guards.
func set[V any](l *Level, field *V, value V) {
	l.mu.Lock()
	defer l.mu.Unlock()
	*field = value
}
