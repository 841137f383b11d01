// Package clock measures the time for which the process has run, which leaves
// out a stop at a breakpoint or by SIGSTOP. No system clock does that. So while
// this one is in use it beats, and takes a beat that comes far too late for a stop.
package clock

import (
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/unofficial"
)

const (
	beat = 100 * time.Millisecond
	late = 400 * time.Millisecond // how long a beat may be delayed on a busy machine

	// afterUse is for how many beats the clock goes on after it was last read.
	afterUse = 20
)

// started is when the process did. The time since then comes from the runtime, and is
// right even while a test has patched time.Now.
var started = time.Now()

var process clock

type clock struct {
	mu    sync.Mutex
	last  time.Duration // since started
	total time.Duration // as of last
	beats int           // how many more there will be
}

// Now returns how long the process has run. In a synctest bubble it is the fake
// time instead, and must not be compared with a result from outside.
func Now() time.Duration {
	if unofficial.InBubble() {
		return time.Duration(time.Now().UnixNano())
	}
	return process.read()
}

func (c *clock) read() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.advance(); c.beats == 0 {
		time.AfterFunc(beat, c.beat)
	}
	c.beats = afterUse
	return c.total
}

func (c *clock) beat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	if c.beats--; c.beats > 0 {
		time.AfterFunc(beat, c.beat)
	}
}

// advance counts a stop as a fraction of a beat, so that time passes even on a
// machine where every beat is late.
func (c *clock) advance() {
	now := time.Since(started)
	passed := now - c.last
	if c.beats > 0 && passed > beat+late {
		passed = beat / 4
	}
	c.last, c.total = now, c.total+passed
}
