package lifecycle

import (
	"fmt"
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A dump is the goroutines at one moment. Go does not say which is a test's, and
// to ask as each test starts would slow down all that pass. So they are found by
// the pointers among the arguments on their stacks.
type dump struct {
	taken     time.Time
	took      time.Duration
	all       []stack.Goroutine
	byID      map[int]stack.Goroutine
	byPointer map[string]stack.Goroutine // by the Level that it runs, its T, or its goroutine of Go
	subtests  map[int][]stack.Goroutine  // by the goroutine that has started them
}

// latest is the dump that all sentries share, since each stops the world.
var latest = struct {
	sync.Mutex
	*dump
}{dump: new(dump)}

// dumpSince returns a dump that was taken no sooner than start.
func dumpSince(start time.Time) *dump {
	latest.Lock()
	defer latest.Unlock()
	if latest.taken.Before(start) {
		time.Sleep(clock.Shorter(time.Until(latest.taken.Add(3*latest.took)), clock.Tick))
		latest.dump = newDump()
	}
	return latest.dump
}

func newDump() *dump {
	d := &dump{time.Now(), 0, stack.All(), map[int]stack.Goroutine{}, map[string]stack.Goroutine{}, map[int][]stack.Goroutine{}}
	for _, g := range d.all {
		if !wasAbandoned(g.ID) {
			d.add(g)
		}
	}
	delete(d.byPointer, "")
	d.took = time.Since(d.taken)
	return d
}

func (d *dump) add(g stack.Goroutine) {
	t := g.Pointer(unofficial.Runner)
	d.byID[g.ID], d.byPointer[t], d.byPointer[guarded(g)], d.byPointer[g.Pointer(goRunName)] = g, g, g, g
	if t != "" && g.Creator != 0 {
		d.subtests[g.Creator] = append(d.subtests[g.Creator], g)
	}
}

func pointer[V any](p *V) string { return fmt.Sprintf("%p", p) }

// guarded returns the level whose code g is running, or "". After a Fatal, the
// call of guard that has exited stays on the stack, below teardown.
func guarded(g stack.Goroutine) string {
	if g.Stack.Within(guardName).Has(unofficial.RunCleanup, serveName) {
		return ""
	}
	return g.Pointer(guardName)
}

// goroutineOf returns the goroutine that v's end depends on.
func (d *dump) goroutineOf(v view) stack.Goroutine {
	if v.working {
		return d.byID[v.worker]
	}
	if g, ok := d.byPointer[pointer(v.Level)]; ok {
		return g
	}
	g := d.byPointer[pointer(v.t)]
	if joined, ok := d.byPointer[g.Pointer(goJoinName)]; ok {
		return joined
	}
	return g
}

// callsOf returns the calls of g's current hook, body or cleanup.
func callsOf(g stack.Goroutine) stack.Stack { return g.Stack.Within(guardName, unofficial.RunCleanup) }

func (d *dump) stackOf(v view) stack.Stack { return callsOf(d.goroutineOf(v)) }

// isPaused reports whether v is in Go's own Parallel.
func (d *dump) isPaused(v view) bool { return d.stackOf(v).Callees().Has(unofficial.Parallel) }

// isWaiting reports whether v waits for other tests, or for a suite that it runs.
func (d *dump) isWaiting(v view) bool {
	g := d.goroutineOf(v)
	level := guarded(g)
	return waitsForTests(g) || level != "" && level != pointer(v.Level)
}

func waitsForTests(g stack.Goroutine) bool {
	return callsOf(g).Callees().Has(unofficial.Run, unofficial.Parallel, unofficial.Reporter, onWorkerName)
}

// hungBelow returns the plain subtests below a goroutine that wait for no other.
// The Ts of the levels that are open are in ours.
func (d *dump) hungBelow(id int, ours map[string]bool) (hung []stack.Goroutine) {
	for _, g := range d.subtests[id] {
		switch {
		case ours[g.Pointer(unofficial.Runner)]:
		case waitsForTests(g):
			hung = append(hung, d.hungBelow(g.ID, ours)...)
		default:
			hung = append(hung, g)
		}
	}
	return hung
}
