package lifecycle

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/stop"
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
	if !l.useT(func(*testing.T) { l.failOpen(at, message) }) {
		l.failLate(at, message)
	}
}

// failOpen fails a test that has not ended. l.mu must be held.
func (l *Level) failOpen(at stack.Line, message string) {
	report.Error(l.t, at, message)
	held.add(l.t.Name(), report.Place(at, message))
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
	// A plain cleanup may follow the last of ours. Only Go can tell whose it is.
	if l.phase == ended && !stack.Current().Has(unofficial.RunCleanup) {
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

// failLate gives a failure of l, which has ended, to the nearest open level.
func (l *Level) failLate(at stack.Line, message string) {
	when := "it had ended: make it wait for whatever asserts on its behalf"
	if runner.IsAbandoned() {
		when = "it was abandoned:"
	}
	message = fmt.Sprintf("%s failed after %s\n%s", l.node.T.Name(), when, strings.TrimPrefix(message, "\n"))
	for up := l.up; up != nil; up = up.up {
		if up.useT(func(*testing.T) { up.failOpen(at, message) }) {
			return
		}
	}
	report.Now("%s", report.Place(at, message))
	if !runner.IsAbandoned() && !failRun(l.node.T) && !stop.Stray(l.node.T.Name()) {
		os.Exit(1) // no suite is open, and nothing else is left that could fail
	}
}

// failRun fails the plain tests above t, which has ended, and the run as a whole.
// It reports false if that has ended too, as each round of -count does.
func failRun(t *testing.T) (failed bool) {
	defer func() {
		test, refused := unofficial.AfterTest(recover())
		failed = !refused || test != ""
	}()
	t.Fail()
	return true
}
