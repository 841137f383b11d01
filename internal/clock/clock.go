// Package clock provides a countdown that can be paused.
package clock

import (
	"sync"
	"time"
)

// A Clock calls a function once it has run for a given time. Its methods may
// be called from any goroutine, and do nothing on a nil Clock.
type Clock struct {
	mu     sync.Mutex
	timer  *time.Timer
	left   time.Duration // as of since
	since  time.Time
	pauses int
	expire func() // nil once it has been called or the clock has stopped
}

// Start returns a running clock that calls expire, on a goroutine of its own,
// after d. The function must not use the clock.
func Start(d time.Duration, expire func()) *Clock {
	c := &Clock{left: d, since: time.Now(), expire: expire}
	c.timer = time.AfterFunc(d, c.ring)
	return c
}

func (c *Clock) ring() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.expire != nil {
		c.expire()
		c.expire = nil
	}
}

// Pause halts the clock until Resume has been called as often as Pause.
func (c *Clock) Pause() {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses++; c.pauses == 1 {
		c.timer.Stop()
		c.left -= time.Since(c.since)
	}
}

// Resume undoes one call of Pause.
func (c *Clock) Resume() {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses--; c.pauses == 0 && c.expire != nil {
		c.since = time.Now()
		c.timer.Reset(c.left)
	}
}

// Stop halts the clock for good. When it returns, expire has either returned
// or will never be called.
func (c *Clock) Stop() {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	c.expire = nil
}
