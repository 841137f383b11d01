// Package stack reads the calling goroutine's stack, to tell how the goroutine
// is ending and which line of the user's code a message is about.
package stack

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
)

// A Stack is a list of calls, innermost first.
type Stack []runtime.Frame

// Current returns the stack of its caller.
func Current() Stack {
	pcs := make([]uintptr, 16)
	n := runtime.Callers(2, pcs)
	for n == len(pcs) {
		pcs = make([]uintptr, 4*n)
		n = runtime.Callers(2, pcs)
	}
	s := make(Stack, 0, n)
	for frames, more := runtime.CallersFrames(pcs[:n]), true; more; {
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

// Within returns the calls that were made inside the innermost call of
// function, or all of s if it has no such call.
func (s Stack) Within(function string) Stack {
	return s[:len(s)-len(s.From(function))]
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
		if !hasPrefix(f.Function, "runtime.", "testing.") {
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

// The directories that hold this module and the standard library. The second
// is "." in a binary built with -trimpath.
var moduleDir, standardDir = func() (string, string) {
	s := Current()
	return path.Join(s[0].File, "../../.."), path.Join(s[len(s)-1].File, "../..")
}()

// isOurs goes by file, because a closure that is inlined into the user's
// function takes that function's name.
func isOurs(f runtime.Frame) bool { return IsOurFile(f.File) }

// IsOurFile reports whether file is one of the library's.
func IsOurFile(file string) bool {
	return hasPrefix(file, moduleDir+"/suite/", moduleDir+"/internal/") && !strings.HasSuffix(file, "_test.go")
}

func isUser(f runtime.Frame) bool {
	return !isOurs(f) && !isStandard(f.File) && f.File != generated &&
		!hasPrefix(f.Function, "runtime.", "testing.", "github.com/stretchr/testify/")
}

func isStandard(file string) bool {
	if standardDir != "." {
		return strings.HasPrefix(file, standardDir+"/")
	}
	// The file is named by its import path, where only the main module and the
	// standard library may begin without a host.
	root, _, _ := strings.Cut(file, "/")
	info, ok := debug.ReadBuildInfo()
	return ok && !strings.Contains(root, ".") && !strings.HasPrefix(file, info.Main.Path+"/") && !strings.HasSuffix(file, "_test.go")
}

func hasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}
