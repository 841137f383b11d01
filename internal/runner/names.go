package runner

import "github.com/parasuite/parasuite/internal/stack"

// The names that functions of this package have on a stack.
var (
	ServeName      string // a worker's outermost call
	CallName       string // where a test waits for its Worker
	BubbleCallName string // where it waits in its Bubble
	GoName         string // a Goroutine's outermost call
	WaitName       string // the wait for a Goroutine
)

func init() {
	ServeName = stack.NameOf((*Worker).serve)
	CallName, BubbleCallName = stack.NameOf((*Worker).Call), stack.NameOf((*Bubble).Call)
	GoName, WaitName = stack.NameOf((*Goroutine).run), stack.NameOf((*Goroutine).Wait)
}
