package watchdog

import (
	"fmt"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/tree"
)

const (
	// reportAfter is how long a cancelled test may take before it counts as hung.
	reportAfter = time.Second
	// alertInterval is the time between checks once a level has been cancelled.
	alertInterval = 10 * time.Millisecond

	overdueCleanup = "this step of its teardown has used up Options.CleanupTimeout"
)

// A check is one look at all the open levels.
type check struct {
	*Watchdog
	time  time.Duration
	views []view
	dump  *dump // nil until it is needed

	next     time.Duration // when the next check is due, or Forever
	hung     bool          // a level has been reported, now or before
	rescuing bool          // a rescue has begun
	settled  bool          // each level has been rescued

	unfinished map[*tree.Node]bool // a level on or just below it has yet to be rescued
}

// A view is a subject as one check has found it.
type view struct {
	Subject
	Snapshot
	*record
}

// A record is what the watchdog remembers of a subject between checks.
type record struct {
	timedOut bool
	paused   time.Duration // the part of Ran that was spent in Go's own Parallel, or before
	stepRecord

	still     countdown // unlike those of stepRecord, it goes on while the level waits
	stillStep int
}

// A stepRecord starts again with each step, and after each wait.
type stepRecord struct {
	step                                   int
	cleanup, report, abandon, lose, giveUp countdown
	reported, abandoned                    bool
}

// A countdown is a wait that spans checks. Its zero value has not begun.
type countdown struct {
	begun, cutShort bool
	end             time.Duration
}

// over reports whether a wait is over. The first call begins it, and it lasts for
// length or until that call's cutoff, whichever is sooner.
func (c *check) over(d *countdown, length, cutoff time.Duration) bool {
	if !d.begun {
		*d = countdown{true, cutoff < length, c.time + clock.Shorter(clock.Shorter(length, cutoff), Forever/2)}
	}
	return c.time >= d.end
}

func (w *Watchdog) check() *check {
	c := &check{Watchdog: w, next: Forever, settled: true, unfinished: map[*tree.Node]bool{}}
	for _, l := range w.list() {
		c.views = append(c.views, l.view())
	}
	c.time = w.now()
	for _, v := range c.views {
		c.visit(v)
		c.rescueIfDue(v)
	}
	if c.rescuing && c.settled || !c.rescuing && c.hung {
		w.onHang()
	}
	return c
}

func (l listed) view() view {
	if l.entry.record == nil {
		l.entry.record = new(record)
	}
	v := view{l.subject, l.subject.Snapshot(), l.entry.record}
	if v.Waiting || v.step != v.Step {
		v.stepRecord = stepRecord{step: v.Step}
	}
	return v
}

// interval returns how often v must be checked, for a timeout to be at most a few
// percent late.
func (v view) interval() time.Duration {
	switch {
	case v.Cause != "":
		return alertInterval
	case v.Timeout > 0:
		return v.Timeout/50 + time.Millisecond
	case v.AbandonAfter > 0 || v.Synctest:
		return clock.Tick
	}
	return Forever
}

func (c *check) visit(v view) {
	c.next = clock.Shorter(c.next, v.interval())
	c.rescuing = c.rescuing || v.Rescuing || v.Rescued
	if v.Runner.Remote {
		return
	}
	if c.enforceTimeout(v); v.Ended || v.Waiting || v.Rescuing || v.Rescued {
		return
	}
	cause, overdue := v.Cause, v.Cause != ""
	if v.InTeardown {
		overdue = c.over(&v.cleanup, v.CleanupTimeout, v.Cutoff)
		if overdue && (v.AbandonAfter > 0 || v.Runner.InBubble) && (cause == "" || !v.cleanup.cutShort) {
			cause = overdueCleanup
		}
	}
	if cause == "" {
		return
	}
	c.next = clock.Shorter(c.next, alertInterval)
	if !overdue || !c.abandonIfDue(v, cause) {
		c.reportIfHung(v, cause)
	}
	if v.GiveUpAfter > 0 && !v.LastChance && !v.abandon.begun && c.over(&v.giveUp, v.GiveUpAfter, Forever) && overdue {
		v.GiveUp(cause)
	}
}

func (c *check) enforceTimeout(v view) {
	if v.Timeout == 0 || v.Ran-v.paused < v.Timeout || !v.InBody || v.timedOut {
		return
	}
	if v.Exposed && c.goroutines().isPaused(v) {
		v.paused = v.Ran
		return
	}
	v.timedOut = true
	v.TimeOut(v.Step, fmt.Sprintf("test timed out after %v (%s)", v.Timeout, v.TimeoutName))
}

// abandonIfDue abandons v when its time is up, and reports whether it has.
func (c *check) abandonIfDue(v view, cause string) bool {
	switch {
	case v.AbandonAfter == 0 || !v.Runner.Busy && !v.Runner.InBubble:
		return false
	case v.Exposed && c.goroutines().isWaiting(v):
		v.abandon = countdown{}
		return false
	}
	if !v.abandoned && c.over(&v.abandon, v.AbandonAfter, v.Cutoff) {
		calls := c.goroutines().stackOf(v)
		v.abandoned = v.Abandon(v.Step, calls,
			fmt.Sprintf("test abandoned (%s), since it was cancelled but has not returned: %s%v", v.AbandonName, cause, calls.Shown()))
	}
	if v.abandoned && v.Runner.InBubble && c.over(&v.lose, reportAfter, v.Cutoff) {
		v.LoseBubble(v.Step)
	}
	return v.abandoned
}

// goroutines returns a dump that was taken during this check. A dump stops the
// world, so the next one waits until the tests have had twice as long.
func (c *check) goroutines() *dump {
	if c.dump == nil {
		time.Sleep(clock.Shorter(c.nextDump-clock.Now(), clock.Tick))
		start := clock.Now()
		c.dump = newDump(c.guard)
		c.nextDump = start + 3*(clock.Now()-start)
	}
	return c.dump
}
