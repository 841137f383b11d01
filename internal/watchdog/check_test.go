package watchdog

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/tree"
)

// A rig is a watchdog with a fake clock, whose checks the test makes itself.
type rig struct {
	*Watchdog
	t      *testing.T
	time   time.Duration
	events []string
}

func newRig(t *testing.T) *rig {
	r := &rig{Watchdog: New("", func() {}), t: t}
	r.now = func() time.Duration { return r.time }
	r.print = func(string, ...any) { r.note("report") }
	return r
}

func (r *rig) note(event string) { r.events = append(r.events, fmt.Sprint(r.time, " ", event)) }

// until checks ten times a second, and reports whether all had settled at the end.
func (r *rig) until(end time.Duration) (settled bool) {
	for ; r.time <= end; r.time += 100 * time.Millisecond {
		settled = r.check().settled
	}
	return settled
}

// A fake is a subject that does what it is told at once.
type fake struct {
	rig   *rig
	name  string
	state Snapshot
	entry Entry
}

func (r *rig) add(name string, above *fake, limits Limits, state Snapshot) *fake {
	state.Limits, state.T, state.Node, state.Cutoff = &limits, r.t, new(tree.Node), Forever
	if above != nil {
		state.Node.Parent = above.state.Node
	}
	f := &fake{rig: r, name: name, state: state}
	r.Add(&f.entry, f)
	return f
}

func (f *fake) Snapshot() Snapshot {
	f.state.Ran = f.rig.time
	return f.state
}

func (f *fake) TimeOut(_ int, cause string) {
	f.rig.note("time out")
	f.state.Cause = cause
}

func (f *fake) Abandon(int, stack.Stack, string) bool {
	f.rig.note("abandon")
	return true
}

func (f *fake) GiveUp(string) {
	f.rig.note("give up")
	f.state.LastChance = true
}

func (f *fake) LoseBubble(int) {
	f.rig.note("lose bubble")
	f.state.Ended = true
}

func (f *fake) Rescue(_ int, obstacle string) {
	f.rig.note(fmt.Sprint("rescue ", f.name, " ", obstacle == ""))
	f.state.Rescued = true
}

func TestWhatBecomesOfOneLevel(t *testing.T) {
	const second = time.Second
	busy, bubble := runner.State{Busy: true}, runner.State{InBubble: true}
	for name, test := range map[string]struct {
		limits Limits
		state  Snapshot
		want   []string
	}{
		"no options":  {Limits{}, Snapshot{InBody: true}, nil},
		"timeout":     {Limits{Timeout: 2 * second}, Snapshot{InBody: true}, []string{"2s time out", "3.1s report"}},
		"waiting":     {Limits{AbandonAfter: second}, Snapshot{InBody: true, Waiting: true, Cause: "x", Runner: busy}, nil},
		"abandoned":   {Limits{AbandonAfter: 3 * second}, Snapshot{InBody: true, Cause: "x", Runner: busy}, []string{"1s report", "3s abandon"}},
		"bubble":      {Limits{AbandonAfter: second / 2}, Snapshot{InBody: true, Cause: "x", Runner: bubble}, []string{"500ms abandon", "1.5s lose bubble"}},
		"teardown":    {Limits{AbandonAfter: second / 2, CleanupTimeout: 4 * second}, Snapshot{InTeardown: true, Runner: busy}, []string{"4.5s abandon"}},
		"in a child":  {Limits{GiveUpAfter: 5 * second}, Snapshot{InBody: true, Cause: "x"}, []string{"1s report", "5s give up", "5.2s rescue test true"}},
		"remote":      {Limits{Timeout: second}, Snapshot{InBody: true, Cause: "x", LastChance: true, Runner: runner.State{Remote: true}}, nil},
		"last chance": {Limits{}, Snapshot{InBody: true, Cause: "x", LastChance: true}, []string{"100ms rescue test true"}},
		"last chance in a bubble": {Limits{}, Snapshot{InBody: true, Cause: "x", LastChance: true, Runner: bubble},
			[]string{"100ms rescue test false"}},
		"last chance in teardown": {Limits{CleanupTimeout: 4 * second}, Snapshot{InTeardown: true, Cause: "x", LastChance: true},
			[]string{"1s report", "4.1s rescue test true"}},
		"last chance on a worker": {Limits{AbandonAfter: second / 2}, Snapshot{InBody: true, Cause: "x", LastChance: true, Runner: busy},
			[]string{"500ms abandon"}},
	} {
		r := newRig(t)
		r.add("test", nil, test.limits, test.state)
		r.until(6 * second)
		assert.Equal(t, test.want, r.events, name)
	}
}

func TestEachStepGetsItsOwnTime(t *testing.T) {
	r := newRig(t)
	f := r.add("test", nil, Limits{CleanupTimeout: time.Minute}, Snapshot{InTeardown: true, Cause: "x"})
	r.until(900 * time.Millisecond)
	f.state.Step++
	r.until(3 * time.Second)
	assert.Equal(t, []string{"2s report"}, r.events)
}

func TestCutoffShortensWaits(t *testing.T) {
	r := newRig(t)
	f := r.add("test", nil, Limits{AbandonAfter: time.Hour}, Snapshot{InBody: true, Cause: "x", Runner: runner.State{Busy: true}})
	f.state.Cutoff = 600 * time.Millisecond
	r.until(time.Second)
	assert.Equal(t, []string{"300ms report", "600ms abandon"}, r.events)
}

func TestRescueGoesFromTheInsideOut(t *testing.T) {
	r := newRig(t)
	stuck := Snapshot{InBody: true, Waiting: true, Cause: "x", LastChance: true}
	suite := r.add("suite", nil, Limits{}, stuck)
	slow := r.add("slow", suite, Limits{}, stuck)
	r.add("paused", suite, Limits{}, stuck)
	slow.state.Rescuing = true
	assert.False(t, r.until(900*time.Millisecond))
	r.Remove(&slow.entry)
	assert.True(t, r.until(2*time.Second))
	assert.Equal(t, []string{"100ms rescue paused true", "1.1s rescue suite true"}, r.events)
}

func TestNoChecksUnlessALevelNeedsThem(t *testing.T) {
	r := newRig(t)
	f := r.add("test", nil, Limits{}, Snapshot{InBody: true})
	assert.Equal(t, Forever, r.check().next)
	f.state.Cause = "x"
	assert.Equal(t, alertInterval, r.check().next)
}
