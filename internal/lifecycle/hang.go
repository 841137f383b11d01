package lifecycle

import (
	"fmt"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
)

// reportAfter is how long a cancelled test may take before it counts as hung.
const reportAfter = time.Second

// countReport reports v if it has outlasted its cancellation. If it only waits
// for other tests, the count starts again.
func (r *round) countReport(v view, cause string) {
	if !v.reported && v.report.Over(reportAfter, halfway(v.suite.watch.Cutoff())) {
		v.looked, v.report = true, clock.Countdown{}
		if d := r.goroutines(); d.isWaiting(v) {
			r.tellOfPlainSubtests(v, cause)
		} else {
			v.reported = true
			r.tell(v, v.t.Name(), d.goroutineOf(v), cause)
		}
	}
	r.hung, r.settled = r.hung || v.reported, r.settled && v.looked
}

// halfway returns the middle of the time until cutoff, unless that is zero. A
// report must not wait for as long as teardown may.
func halfway(cutoff time.Time) time.Time {
	if cutoff.IsZero() {
		return cutoff
	}
	return cutoff.Add(-time.Until(cutoff) / 2)
}

func (r *round) tellOfPlainSubtests(v view, cause string) {
	if r.ts == nil {
		r.ts = map[string]bool{}
		for _, l := range r.sentry.levels {
			r.ts[pointer(l.host.t)] = true
		}
	}
	d := r.goroutines()
	for _, g := range append(d.hungBelow(d.goroutineOf(v).ID, r.ts), d.hungBelow(v.worker, r.ts)...) {
		r.tell(v, "a plain subtest of "+v.t.Name(), g, cause)
	}
}

// tell reports a hung goroutine, once for each place where it is found.
func (r *round) tell(v view, name string, g stack.Goroutine, cause string) {
	s, calls := r.sentry, callsOf(g).Shown()
	key := fmt.Sprint(g.ID, name, calls)
	if r.hung = true; s.told[key] {
		return
	}
	if s.told == nil {
		s.told = map[string]bool{}
	}
	s.told[key] = true
	remedy := v.remedy(r.goroutines(), g)
	if v.suite.AbandonAfter == 0 && (guarded(g) != "" || v.inBubble) {
		remedy += ", or set Options.AbandonAfter"
	}
	report.Now("%s was cancelled but has not returned: %s%v\n%s", name, cause, calls, remedy)
}

func (v view) remedy(d *dump, g stack.Goroutine) string {
	switch {
	case v.frozen && g.Durable && d.clockHolders(g.Bubble) != "":
		return "fake time stands still while another goroutine in the bubble is busy, or waits for I/O or a mutex:" +
			d.clockHolders(g.Bubble) + "\nstart that one in SetupSuite, which is outside"
	case v.frozen:
		return "in fake time it cannot be cancelled while it waits for I/O, a mutex or a channel from outside: avoid that wait"
	case v.phase == unwinding:
		return "make it return when its context is cancelled (teardown has CleanupContext)"
	}
	return "make it return when its context is cancelled"
}
