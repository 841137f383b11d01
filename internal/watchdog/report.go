package watchdog

import (
	"fmt"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
)

// reportIfHung reports v if it has outlasted its cancellation. If it only waits for
// other tests, the count starts again. Near -timeout it waits for half as long as
// teardown may, so that the report comes first.
func (c *check) reportIfHung(v view, cause string) {
	if !v.reported && c.over(&v.report, reportAfter, v.Cutoff/2) {
		v.report = countdown{}
		if d := c.goroutines(); d.isWaiting(v) {
			c.reportPlainSubtests(v, cause)
		} else {
			v.reported = true
			c.reportGoroutine(v, v.T.Name(), d.goroutineOf(v), cause)
		}
	}
	c.hung = c.hung || v.reported
}

func (c *check) reportPlainSubtests(v view, cause string) {
	d := c.goroutines()
	if d.ours == nil {
		d.ours = map[string]bool{}
		for _, other := range c.views {
			d.ours[address(other.T)] = true
		}
	}
	for _, g := range append(d.hungBelow(d.goroutineOf(v).ID), d.hungBelow(v.Runner.Goroutine)...) {
		c.reportGoroutine(v, "a plain subtest of "+v.T.Name(), g, cause)
	}
}

// reportGoroutine reports a hung goroutine, once for each place where it is found.
func (c *check) reportGoroutine(v view, name string, g stack.Goroutine, cause string) {
	d := c.goroutines()
	calls := d.callsOf(g).Shown()
	key := fmt.Sprint(g.ID, name, calls)
	if c.hung = true; c.told[key] {
		return
	}
	c.told[key] = true
	remedy := v.remedy(d, g)
	if v.AbandonAfter == 0 && (d.levelOf(g) != "" || v.Runner.InBubble) {
		remedy += ", or set Options.AbandonAfter"
	}
	c.print("%s was cancelled but has not returned: %s%v\n%s", name, cause, calls, remedy)
}

func (v view) remedy(d *dump, g stack.Goroutine) string {
	switch {
	case v.Frozen && g.Durable && runner.ClockHolders(d.all, g.Bubble) != "":
		return "fake time stands still while another goroutine in the bubble is busy, or waits for I/O or a mutex:" +
			runner.ClockHolders(d.all, g.Bubble) + "\nstart that one in SetupSuite, which is outside"
	case v.Frozen:
		return "in fake time it cannot be cancelled while it waits for I/O, a mutex or a channel from outside: avoid that wait"
	case v.InTeardown:
		return "make it return when its context is cancelled (teardown has CleanupContext)"
	}
	return "make it return when its context is cancelled"
}
