// Package replay tells how long a run would have taken under other rules.
//
// It plays the steps of each test as package testing would schedule them. A
// sequential test runs in its parent's slot. A test that pauses lets its parent
// go on, and queues for a slot once the parent's body is over. A parent gives up
// its slot to wait for such children, and if it is sequential must get one back.
//
// Work takes as long as it did, unless all that is at work would need more than
// the cores. Then it all slows down in proportion.
package replay

import (
	"container/heap"
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// Rules are the conditions of a replay.
type Rules struct {
	Slots  int
	Cores  float64
	Limits map[string]int                     // sizes in place of the measured ones, by name
	Steps  map[*timeline.Test][]timeline.Step // steps in place of the measured ones
}

// Duration replays the tests below root. It reports false if they would deadlock.
func Duration(root *timeline.Test, rules Rules) (time.Duration, bool) {
	r := &replay{Rules: rules, slots: pool{free: rules.Slots - 1}, limits: map[string]*pool{}}
	for r.ready = []*player{r.player(root, nil)}; !r.done; {
		if len(r.ready) > 0 {
			p := r.ready[0]
			r.ready = r.ready[1:]
			r.play(p)
		} else if len(r.working) > 0 {
			r.finishWork()
		} else {
			return 0, false
		}
	}
	return r.now, true
}

type replay struct {
	Rules
	slots  pool
	limits map[string]*pool
	ready  []*player
	done   bool

	now      time.Duration
	progress time.Duration // now, less what was lost to busy cores
	working  byDeadline
	demand   float64 // in cores, of those that are working
}

// A player is a test in a replay.
type player struct {
	test   *timeline.Test
	steps  []timeline.Step // those still to come
	parent *player

	parallel bool
	slotless bool      // it has given up its slot for its children
	paused   []*player // its children that wait for its body to end
	pending  int       // how many of those have not ended

	deadline time.Duration // the progress at which its work is done
	demand   float64
}

func (r *replay) player(t *timeline.Test, parent *player) *player {
	steps, ok := r.Steps[t]
	if !ok {
		steps = t.Steps
	}
	return &player{test: t, steps: steps, parent: parent}
}

func (r *replay) wake(p *player) { r.ready = append(r.ready, p) }

// play takes the next step of p. Whatever ends that step wakes p again.
func (r *replay) play(p *player) {
	if len(p.steps) == 0 {
		r.end(p)
		return
	}
	step := &p.steps[0]
	switch p.steps = p.steps[1:]; step.Op {
	case timeline.Work:
		r.startWork(p, step)
	case timeline.Run:
		r.wake(r.player(step.Child, p))
	case timeline.Pause:
		p.parallel, p.parent.paused = true, append(p.parent.paused, p)
		r.wake(p.parent)
	case timeline.Join:
		r.join(p)
	case timeline.Acquire:
		r.take(r.limit(step), p)
	case timeline.Release:
		r.give(r.limit(step))
		r.wake(p)
	case timeline.Queue:
		r.wake(p)
	}
}

func (r *replay) join(p *player) {
	if p.pending = len(p.paused); p.pending == 0 {
		r.wake(p)
		return
	}
	p.slotless = true
	r.give(&r.slots)
	// Go resumes them in no fixed order, so keep the one that was seen.
	slices.SortStableFunc(p.paused, func(a, b *player) int { return a.test.Resume.Compare(b.test.Resume) })
	for _, child := range p.paused {
		r.take(&r.slots, child)
	}
}

func (r *replay) end(p *player) {
	switch {
	case p.parent == nil:
		r.done = true
	case !p.parallel && p.slotless:
		r.take(&r.slots, p.parent)
	case !p.parallel:
		r.wake(p.parent)
	default:
		if !p.slotless {
			r.give(&r.slots)
		}
		if p.parent.pending--; p.parent.pending == 0 {
			r.wake(p.parent)
		}
	}
}

// A pool is the slots, or the units of a limit. The first to come is served first.
type pool struct {
	free    int
	waiting []*player
}

func (r *replay) limit(step *timeline.Step) *pool {
	if r.limits[step.Name] == nil {
		r.limits[step.Name] = &pool{free: max(step.Size, r.Limits[step.Name])}
	}
	return r.limits[step.Name]
}

func (r *replay) take(from *pool, p *player) {
	if from.free == 0 {
		from.waiting = append(from.waiting, p)
		return
	}
	from.free--
	r.wake(p)
}

func (r *replay) give(to *pool) {
	if len(to.waiting) == 0 {
		to.free++
		return
	}
	r.wake(to.waiting[0])
	to.waiting = to.waiting[1:]
}

func (r *replay) startWork(p *player, step *timeline.Step) {
	d := step.Duration()
	p.deadline, p.demand = r.progress+d, float64(step.CPU)/float64(max(d, 1))
	r.demand += p.demand
	heap.Push(&r.working, p)
}

// finishWork lets time pass until the next test is done with its work.
func (r *replay) finishWork() {
	p := heap.Pop(&r.working).(*player)
	r.now += time.Duration(float64(p.deadline-r.progress) * max(1, r.demand/r.Cores))
	r.progress, r.demand = p.deadline, r.demand-p.demand
	r.wake(p)
}

type byDeadline []*player

func (h byDeadline) Len() int           { return len(h) }
func (h byDeadline) Less(i, j int) bool { return h[i].deadline < h[j].deadline }
func (h byDeadline) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byDeadline) Push(p any)        { *h = append(*h, p.(*player)) }

func (h *byDeadline) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
