package lifecycle

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Logf logs a message under the user's line.
func (l *Level) Logf(format string, args ...any) {
	at := l.line()
	l.useT(func(t *testing.T) { report.Log(t, at, fmt.Sprintf(format, args...)) })
}

// Errorf is Logf followed by t.Fail.
func (l *Level) Errorf(format string, args ...any) { l.fail(l.line(), fmt.Sprintf(format, args...)) }

// Fatalf is Logf followed by t.FailNow.
func (l *Level) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
	l.failNow()
}

// line returns the line at which the user called the library or, if this is
// not such a call, the script's.
func (l *Level) line() stack.Line { return l.lineOf(stack.Current(guardName, unofficial.RunCleanup)) }

// lineOf returns the user's innermost line among calls, or else the script's.
func (l *Level) lineOf(calls stack.Stack) stack.Line {
	if user := calls.User(); len(user) > 0 {
		return user.Line()
	}
	return l.script.Line()
}

// fail fails the test with a message, even if it has ended.
func (l *Level) fail(at stack.Line, message string) {
	if !l.useT(func(t *testing.T) { report.Error(t, at, message) }) {
		failLate(l, at, message)
	}
}

// failNow ends the caller's goroutine, and the test if that is still open.
func (l *Level) failNow() {
	runner.ExitIfAbandoned()
	l.useT((*testing.T).FailNow)
	Exit("a failing Require was called on " + l.node.T.Name() + ", which has ended: use this test's own instance")
}

// Exit ends the caller's goroutine. That of a test may end only by way of its own
// T, so there Exit panics with the message, which fails a suite's test alone.
func Exit(message string) {
	if stack.Current().Has(guardName, runner.GoName, unofficial.Runner) {
		panic(misuse(message))
	}
	runtime.Goexit()
}

// useT calls use with l's T and keeps l from ending meanwhile. It reports false
// if the test has ended, when a failure would be lost or crash the binary.
func (l *Level) useT(use func(*testing.T)) (open bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.t.Helper()
	// The cleanups that an entry function registered before a suite follow its end.
	if isZero(l.t) || l.phase == ended && (unofficial.TestOf(l.t).Done() || !stack.Current().Has(unofficial.RunCleanup)) {
		return false
	}
	defer func() {
		value := recover()
		if _, refused := unofficial.AfterTest(value); value != nil && !refused {
			panic(value)
		}
	}()
	use(l.t)
	return true
}
