package lifecycle

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
)

// Functions, as a stack names them.
const (
	guardName      = "github.com/parasuite/parasuite/internal/lifecycle.(*Level).guard"
	panicName      = "runtime.gopanic"
	goexitName     = "runtime.Goexit"
	skipName       = "testing.(*common).SkipNow"
	parallelName   = "testing.(*T).Parallel"
	runCleanupName = "testing.(*common).runCleanup"
	reporterName   = "testing.tRunner.func1"
)

// A call is a piece of the user's code: a hook or, without one, fn. Unlike a
// closure it needs no allocation.
type call struct {
	hook Hook
	fn   func()
}

// Call calls a hook on the level's goroutine.
func (l *Level) Call(hook Hook) { l.guard(call{hook: hook}) }

// guard calls the user's code. If that does not return, neither does guard: it
// reports what happened and exits the goroutine as t.FailNow or t.SkipNow does.
func (l *Level) guard(c call) {
	if atomic.LoadInt32(&l.helper) == 1 {
		l.t.Helper() // too dear to call for every test
	}
	returned := false
	defer func() {
		if !returned {
			l.settle(recover())
		}
	}()
	if c.hook != 0 {
		l.script.Call(c.hook)
	} else {
		c.fn()
	}
	returned = true
}

// settle deals with user code that is panicking with value, or exiting its
// goroutine. It reads the stack, since value is nil after panic(nil) too, and
// t cannot tell a second fault from the first.
func (l *Level) settle(value any) {
	calls := stack.Current().From(panicName, goexitName).Within(guardName)
	at := calls.User().Line().Or(l.script.Line())
	switch caller := calls[1].Function; {
	case calls[0].Function == panicName:
		report.Error(l.t, at, l.explain(value, calls))
	case caller == skipName && l.t.Skipped():
		return
	case !strings.HasPrefix(caller, "testing."):
		report.Error(l.t, at, "runtime.Goexit was called: end a test with return, Fatal or Skip")
	case !l.t.Failed():
		report.Error(l.t, at, string(wrongInstance("Fatal, Skip or a failing Require")))
	}
	l.t.FailNow() // package testing panics if a goroutine exits by any other way
}

// explain returns the message for a panic.
func (l *Level) explain(value any, calls stack.Stack) string {
	if m, ok := value.(misuse); ok {
		return string(m)
	}
	if text, _ := value.(string); strings.HasPrefix(text, "testing: ") && strings.Contains(text, "t.Setenv") {
		return string(l.processConflict(calls.Has(parallelName)))
	}
	return fmt.Sprintf("test panicked: %v%v%s", value, calls.User(), l.script.Hint())
}

// A misuse is a message that is raised as a panic, so that it fails the test
// whose goroutine this is, whichever level was called.
type misuse string

func wrongInstance(what string) misuse {
	return misuse(what + " was called on an enclosing test: use the subtest's own instance, not an instance or T kept from above it")
}

// refuse fails the test that made a call on l from one of l's subtests.
func (l *Level) refuse(method string) {
	if stack.Current().Has(guardName) {
		panic(wrongInstance(method))
	}
	l.Errorf("%s was called from outside the test's own goroutine: start subtests with Run, and use the subtest's own instance", method)
}

// inSubtest reports whether l's goroutine is waiting for subtests, so that a
// call on l must come from one of those.
func (l *Level) inSubtest() bool {
	return l.currentPhase() == waiting || l.host.isRunningSubtest()
}
