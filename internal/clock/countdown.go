package clock

import "time"

// Tick is the longest that one who counts time should go without reading it.
const Tick = beat

// A Countdown is a wait in the time of [Now]. Its zero value has not begun.
type Countdown struct {
	begun  bool
	start  time.Duration
	cutoff time.Time
}

// Over reports whether a wait of the given length is over. The first call begins
// the wait, which ends at that call's cutoff at the latest, unless that is zero.
func (c *Countdown) Over(length time.Duration, cutoff time.Time) bool {
	return c.left(length, cutoff) <= 0
}

func (c *Countdown) left(length time.Duration, cutoff time.Time) time.Duration {
	if !c.begun {
		*c = Countdown{true, Now(), cutoff}
	}
	left := length - (Now() - c.start)
	if c.cutoff.IsZero() {
		return left
	}
	return Shorter(left, time.Until(c.cutoff))
}

// Wait reports whether done is closed before a countdown is over.
func Wait(done <-chan struct{}, length time.Duration, cutoff time.Time) bool {
	var c Countdown
	for !IsClosed(done) {
		left := c.left(length, cutoff)
		if left <= 0 {
			return false
		}
		timer := time.NewTimer(Shorter(left, Tick))
		select {
		case <-done:
			timer.Stop()
		case <-timer.C:
		}
	}
	return true
}

// A Stopwatch adds up the time for which something is seen to be running. Its
// zero value has counted nothing.
type Stopwatch struct {
	running     bool
	last, total time.Duration
}

// Observe returns the total. The time since the last call counts if the thing was
// running then and is now.
func (s *Stopwatch) Observe(running bool) time.Duration {
	if running {
		now := Now()
		if s.running {
			s.total += now - s.last
		}
		s.last = now
	}
	s.running = running
	return s.total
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
