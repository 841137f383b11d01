package watchdog

import "time"

// stillFor is how long a level must have stood still to be rescued. One whose last
// subtest has just ended, or whose wait has just run out, goes on by itself.
const stillFor = 100 * time.Millisecond

// rescueIfDue has v torn down from another goroutine, if the process is about to end
// and v is stuck. The levels below v come first, and have been visited before it.
func (c *check) rescueIfDue(v view) {
	if v.Ended || v.Rescued {
		return
	}
	below := c.unfinished[v.Node]
	if c.settled = false; v.Cause != "" {
		c.unfinished[v.Node], c.unfinished[v.Node.Parent] = true, true
	}
	if v.stillStep != v.Step {
		v.still, v.stillStep = countdown{}, v.Step
	}
	switch {
	case !v.LastChance, v.Rescuing, below, v.abandon.begun, v.Runner.Remote:
		v.still = countdown{}
	case v.InTeardown && !v.Waiting && !c.over(&v.cleanup, v.CleanupTimeout, v.Cutoff):
	case c.over(&v.still, stillFor, v.Cutoff/8):
		c.rescuing = true
		v.Rescue(v.Step, c.obstacle(v))
	}
}

// obstacle says why no other goroutine can tear v down, or is empty.
func (c *check) obstacle(v view) string {
	d := c.goroutines()
	switch {
	case v.Runner.InBubble:
		return "it is in fake time, which cannot be touched from outside"
	case d.goroutineOf(v).Locked || d.byID[v.Runner.Goroutine].Locked:
		return "it is locked to its thread, which teardown may depend on"
	}
	return ""
}
