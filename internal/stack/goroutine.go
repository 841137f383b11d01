package stack

import (
	"runtime"
	"strings"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Goroutine is what a dump of the stacks says of one. Numbers that it does not
// give are zero.
type Goroutine struct {
	unofficial.Header
	Creator  int
	Stack    Stack
	pointers []string // the first argument of each call
}

// AnyHas reports whether any goroutine is in one of the functions.
func AnyHas(functions ...string) bool {
	for _, g := range All() {
		if g.Stack.Has(functions...) {
			return true
		}
	}
	return false
}

// All returns all goroutines. It stops the world while it reads them.
func All() (all []Goroutine) {
	for _, text := range strings.Split(dump(), "\n\n") {
		all = append(all, parse(text))
	}
	return all
}

func dump() string {
	for text := make([]byte, 2048*(32+runtime.NumGoroutine())); ; text = make([]byte, 4*len(text)) {
		if n := runtime.Stack(text, true); n < len(text) {
			return string(text[:n])
		}
	}
}

func parse(text string) (g Goroutine) {
	lines := strings.Split(text, "\n")
	g.Header = unofficial.ParseHeader(lines[0])
	for i := 1; i+1 < len(lines); i++ {
		if creator, last := unofficial.ParseCreator(lines[i]); last {
			g.Creator = creator
			break
		}
		if f, first, ok := unofficial.ParseCall(lines[i], lines[i+1]); ok {
			g.Stack, g.pointers, i = append(g.Stack, f), append(g.pointers, first), i+1
		}
	}
	return g
}

// Pointer returns the receiver or first argument of g's innermost call of
// function, as %p prints it, or "" if there is no such call. It can be trusted
// only while the function still has a use for that argument.
func (g Goroutine) Pointer(function string) string {
	if i := len(g.Stack.Within(function)); i < len(g.Stack) {
		return g.pointers[i]
	}
	return ""
}
