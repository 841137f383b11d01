package watchdog

import (
	"fmt"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A dump is the goroutines at one moment. Go does not say which is a test's, and
// to ask as each test starts would slow down all that pass. So they are found by
// the pointers among the arguments on their stacks.
type dump struct {
	guard     string
	all       []stack.Goroutine
	byID      map[int]stack.Goroutine
	byAddress map[string]stack.Goroutine // of the level that it runs, its T, or its runner.Goroutine
	subtests  map[int][]stack.Goroutine  // by the goroutine that has started them
	ours      map[string]bool            // the Ts of the open levels, once they are needed
}

func newDump(guard string) *dump {
	d := &dump{guard, stack.All(), map[int]stack.Goroutine{}, map[string]stack.Goroutine{}, map[int][]stack.Goroutine{}, nil}
	for _, g := range d.all {
		if !runner.WasAbandoned(g.ID) {
			d.add(g)
		}
	}
	delete(d.byAddress, "")
	return d
}

func (d *dump) add(g stack.Goroutine) {
	t := g.Pointer(unofficial.Runner)
	d.byID[g.ID], d.byAddress[t], d.byAddress[d.levelOf(g)], d.byAddress[g.Pointer(runner.GoName)] = g, g, g, g
	if t != "" && g.Creator != 0 {
		d.subtests[g.Creator] = append(d.subtests[g.Creator], g)
	}
}

// address returns a pointer as a stack dump prints it.
func address(pointer any) string { return fmt.Sprintf("%p", pointer) }

// levelOf returns the address of the level whose code g is running, or "". After a
// Fatal, the call of the guard that has exited stays on the stack, below teardown.
func (d *dump) levelOf(g stack.Goroutine) string {
	if g.Stack.Within(d.guard).Has(unofficial.RunCleanup, runner.ServeName) {
		return ""
	}
	return g.Pointer(d.guard)
}

// goroutineOf returns the goroutine that the end of a level depends on.
func (d *dump) goroutineOf(v view) stack.Goroutine {
	if v.Runner.Busy {
		return d.byID[v.Runner.Goroutine]
	}
	if g, ok := d.byAddress[address(v.Subject)]; ok {
		return g
	}
	g := d.byAddress[address(v.T)]
	if awaited, ok := d.byAddress[g.Pointer(runner.WaitName)]; ok {
		return awaited
	}
	return g
}

// callsOf returns the calls of g's current hook, body or cleanup.
func (d *dump) callsOf(g stack.Goroutine) stack.Stack {
	return g.Stack.Within(d.guard, unofficial.RunCleanup)
}

func (d *dump) stackOf(v view) stack.Stack { return d.callsOf(d.goroutineOf(v)) }

// isPaused reports whether v is in Go's own Parallel.
func (d *dump) isPaused(v view) bool { return d.stackOf(v).Callees().Has(unofficial.Parallel) }

// isWaiting reports whether v waits for other tests, or for a suite that it runs.
func (d *dump) isWaiting(v view) bool {
	g := d.goroutineOf(v)
	level := d.levelOf(g)
	return d.waitsForTests(g) || level != "" && level != address(v.Subject)
}

func (d *dump) waitsForTests(g stack.Goroutine) bool {
	return d.callsOf(g).Callees().Has(unofficial.Run, unofficial.Parallel, unofficial.Reporter, runner.CallName, runner.BubbleCallName)
}

// hungBelow returns the plain subtests below a goroutine that wait for no other.
func (d *dump) hungBelow(id int) (hung []stack.Goroutine) {
	for _, g := range d.subtests[id] {
		switch {
		case d.ours[g.Pointer(unofficial.Runner)]:
		case d.waitsForTests(g):
			hung = append(hung, d.hungBelow(g.ID)...)
		default:
			hung = append(hung, g)
		}
	}
	return hung
}
