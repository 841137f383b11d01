package runner

import "github.com/parasuite/parasuite/internal/stack"

// The names that functions of this package have on a stack.
var (
	ServeName                string // a worker's outermost call
	CallName, BubbleCallName string // where a test waits for its worker
	GoName, WaitName         string // a Goroutine's outermost call, and the wait for it
)

func init() {
	ServeName = stack.NameOf((*Worker).serve)
	CallName, BubbleCallName = stack.NameOf((*Worker).Call), stack.NameOf((*Bubble).Call)
	GoName, WaitName = stack.NameOf((*Goroutine).run), stack.NameOf((*Goroutine).Wait)
}
