// Package stack reads the stacks of goroutines, to tell how one is ending, where
// one is blocked, and which line of the user's code a message is about.
package stack

import (
	"fmt"
	"runtime"
	"strings"
)

// A Stack is a list of calls, innermost first.
type Stack []runtime.Frame

// Current returns the stack of its caller, within the innermost call of one of
// the functions if there is any. It does not read far beyond that call: each
// Fatal in a cleanup leaves its frames below the next cleanup's.
func Current(within ...string) Stack {
	for pcs := make([]uintptr, 32); ; pcs = make([]uintptr, 4*len(pcs)) {
		n := runtime.Callers(2, pcs)
		if s := stackOf(pcs[:n]); n < len(pcs) || s.Has(within...) {
			return s.Within(within...)
		}
	}
}

func stackOf(pcs []uintptr) Stack {
	s := make(Stack, 0, len(pcs))
	for frames, more := runtime.CallersFrames(pcs), true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		s = append(s, f)
	}
	return s
}

// From returns s from its innermost call of one of the functions outwards, or
// nothing if it has no such call.
func (s Stack) From(functions ...string) Stack {
	return s[s.index(func(f runtime.Frame) bool {
		for _, name := range functions {
			if f.Function == name {
				return true
			}
		}
		return false
	}):]
}

// Has reports whether s has a call of one of the functions.
func (s Stack) Has(functions ...string) bool {
	return len(s.From(functions...)) > 0
}

// Within returns the calls that were made inside the innermost call of one of
// the functions, or all of s if it has no such call.
func (s Stack) Within(functions ...string) Stack {
	return s[:len(s)-len(s.From(functions...))]
}

// Beyond returns s without its innermost calls of methods with the given name.
func (s Stack) Beyond(method string) Stack {
	return s[s.index(func(f runtime.Frame) bool { return !strings.HasSuffix(f.Function, "."+method) }):]
}

// StartsIn reports whether the innermost call of s is one of function.
func (s Stack) StartsIn(function string) bool { return len(s) > 0 && s[0].Function == function }

// User returns the calls from the innermost one in the user's code to the
// place where this module called that code.
func (s Stack) User() Stack {
	s = s[s.index(isUser):]
	return s[:s.index(isOurs)]
}

// Users returns all the calls in the user's code.
func (s Stack) Users() (users Stack) {
	for _, f := range s {
		if isUser(f) {
			users = append(users, f)
		}
	}
	return users
}

// Callees returns the calls that the innermost one in the user's code has led to.
func (s Stack) Callees() Stack { return s[:s.index(isUser)] }

// Shown returns the part of s that a message lists: from the user's line or, for
// a function such as wg.Wait that was given to Cleanup, up to this module.
func (s Stack) Shown() Stack {
	if user := s.User(); len(user) > 0 {
		return user
	}
	return s[:s.index(isOurs)]
}

// Line returns the line of the innermost call, if there is one.
func (s Stack) Line() Line {
	if len(s) == 0 {
		return Line{}
	}
	return Line{s[0].File, s[0].Line}
}

// String lists the calls as a traceback does, each on a new line, and without
// those of the runtime and package testing.
func (s Stack) String() string {
	const most = 100
	var b strings.Builder
	for i, f := range s {
		if i == most {
			fmt.Fprintf(&b, "\n...%d more calls", len(s)-most)
			break
		}
		if !hasPrefix(f.Function, "runtime.", "testing.") && f.Function != "panic" {
			fmt.Fprintf(&b, "\n%s(...)\n\t%s:%d", f.Function, f.File, f.Line)
		}
	}
	return b.String()
}

// index returns the index of the first call that matches, or len(s).
func (s Stack) index(match func(runtime.Frame) bool) int {
	for i, f := range s {
		if match(f) {
			return i
		}
	}
	return len(s)
}

func hasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}
