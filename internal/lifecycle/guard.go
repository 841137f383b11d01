package lifecycle

import (
	"fmt"
	"runtime"
	"strings"

	untraced "github.com/parasuite/parasuite/internal/untraced/assert"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
	"github.com/parasuite/parasuite/internal/watchdog"
)

// The names that two functions of this file have on a stack.
var guardName, settleName string

func init() {
	guardName, settleName = stack.NameOf((*runnable).Guard), stack.NameOf((*Level).settle)
	dog = watchdog.New(guardName, printHeldFailures)
}

// Guard calls the user's code. If that does not return, neither does Guard: it
// reports what happened and exits the goroutine as t.FailNow or t.SkipNow does.
func (r *runnable) Guard(c runner.Call) {
	l := (*Level)(r)
	if l.suite.profiled {
		defer l.startSpan(spanOf(c.Hook))()
	}
	returned := false
	defer func() {
		if !returned {
			l.settle(recover())
		}
	}()
	if c.Fn != nil {
		c.T.Helper()
		untraced.TestCleanup(c.T, c.Fn)
	} else {
		l.script.Call(c.Hook)
	}
	returned = true
	runtime.KeepAlive(r) // a stack dump prints only the arguments that are still live
}

// isGuarded reports whether the caller was called by Guard.
func isGuarded() bool { return stack.Current().Has(guardName) }

// settle deals with user code that is panicking with value, or exiting its
// goroutine. It reads the stack, since value is nil after panic(nil) too, and
// t cannot tell a second fault from the first.
func (l *Level) settle(value any) {
	calls := stack.Current(guardName).From(unofficial.Panic, unofficial.Goexit)
	if runner.IsAbandoned() {
		settleAbandoned(l.node.T.Name(), value, calls)
	}
	l.mu.Lock()
	t := l.t
	l.mu.Unlock()
	at := l.lineOf(calls)
	switch caller := calls[1].Function; {
	case calls.StartsIn(unofficial.Panic):
		l.fail(at, explain(l, value, calls))
	case caller == unofficial.SkipNow && t.Skipped():
		return
	case !strings.HasPrefix(caller, "testing."):
		l.fail(at, "runtime.Goexit was called: end a test with return, Fatal or Skip")
	case !t.Failed():
		l.fail(at, string(wrongInstance("Fatal, Skip or a failing Require"))+
			". A mock keeps the T that it was made with, so make it in SetupSubTest too")
	}
	t.FailNow() // package testing panics if a goroutine exits by any other way
}

// settleAbandoned ends a worker whose test has failed and gone on without it.
func settleAbandoned(test string, value any, calls stack.Stack) {
	if _, refused := unofficial.AfterTest(value); value != nil && !refused {
		report.Now("%s panicked after it was abandoned: %v%v", test, value, calls.User())
	}
	runtime.Goexit()
}

// explain returns the message for a panic.
func explain(l *Level, value any, calls stack.Stack) string {
	if m, ok := value.(misuse); ok {
		return string(m)
	}
	if unofficial.IsProcessConflict(value) {
		return string(processConflict(l, processCall(calls)))
	}
	if m := refusedInBubble[unofficial.RefusedInBubble(value)]; m != "" {
		return string(m)
	}
	message := fmt.Sprintf("test panicked: %v%v", value, calls.User())
	if unofficial.IsZeroValuePanic(value) {
		message += l.script.Hint()
	}
	return message
}

// A misuse is a message that is raised as a panic, so that it fails the test
// whose goroutine this is, whichever level was called.
type misuse string

func wrongInstance(what string) misuse {
	return misuse(what + " was called on an enclosing test: use the subtest's own instance, not an instance or T kept from above it")
}

// refuse fails the test that made a call on l from one of l's subtests.
func (l *Level) refuse(method string) {
	if isGuarded() {
		panic(wrongInstance(method))
	}
	l.Errorf("%s was called from outside the test's own goroutine: start subtests with Run, and use the subtest's own instance", method)
}

// inSubtest reports whether l's goroutine is waiting for subtests, so that a
// call on l must come from one of those.
func (l *Level) inSubtest() bool {
	return l.currentPhase() == waiting || l.node.InRun()
}
