// Package clock measures the time for which the process has run, which leaves
// out a stop at a breakpoint or by SIGSTOP. No system clock does that, so it
// wakes often, and takes a wake that comes far too late for such a stop.
package clock

import "time"

// Tick is the longest that a user of a Meter should sleep between laps.
const Tick = 100 * time.Millisecond

// late is how long a lap may overrun on a busy machine.
const late = 400 * time.Millisecond

// A Meter measures laps. The first counts as one that was stopped.
type Meter struct{ last time.Time }

// Lap returns the time that the process has run since the last call, after which
// the caller meant to sleep for planned. A lap with a stop still counts a little,
// so that time passes on a machine where every lap is late.
func (m *Meter) Lap(planned time.Duration) time.Duration {
	last := m.last
	m.last = time.Now()
	if lap := m.last.Sub(last); lap <= planned+late {
		return lap
	}
	return planned / 10
}

// A Countdown is a wait that is paid off in laps. Its zero value has not begun.
type Countdown struct {
	begun  bool
	left   time.Duration
	cutoff time.Time
}

// Count counts a lap, and reports whether the wait is over. The first call only
// begins a wait of the given length, which ends at cutoff at the latest, unless
// that is zero.
func (c *Countdown) Count(lap, length time.Duration, cutoff time.Time) bool {
	if !c.begun {
		*c, lap = Countdown{true, length, cutoff}, 0
	}
	c.left -= lap
	return c.left <= 0 || !c.cutoff.IsZero() && !time.Now().Before(c.cutoff)
}

// Wait reports whether done is closed before a countdown is over.
func Wait(done <-chan struct{}, length time.Duration, cutoff time.Time) bool {
	var m Meter
	var c Countdown
	for nap := time.Duration(0); ; {
		timer := time.NewTimer(nap)
		select {
		case <-done:
			timer.Stop()
			return true
		case <-timer.C:
		}
		if c.Count(m.Lap(nap), length, cutoff) {
			return IsClosed(done)
		}
		nap = c.nap()
	}
}

// nap returns how long to sleep before the next lap.
func (c *Countdown) nap() time.Duration {
	if c.cutoff.IsZero() {
		return Shorter(Tick, c.left)
	}
	return Shorter(Shorter(Tick, c.left), time.Until(c.cutoff))
}

// IsClosed reports whether c, on which nothing is sent, has been closed.
func IsClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Shorter returns the shorter of two durations.
func Shorter(a, b time.Duration) time.Duration {
	if a < b {
		return a
	}
	return b
}
