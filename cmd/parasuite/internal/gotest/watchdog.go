package gotest

import (
	"context"
	"sync/atomic"
	"time"
)

// A watchdog tells when a run has stood still for too long. It counts the ticks
// that it receives, and not the time that passes. A ticker drops the ticks that
// fall due while this process is stopped, so a stop by SIGSTOP does not count.
type watchdog struct{ ticksLeft atomic.Int64 }

const watchdogTick = 100 * time.Millisecond

// feed starts the wait, or starts it again.
func (w *watchdog) feed(patience time.Duration) { w.ticksLeft.Store(int64(patience/watchdogTick) + 1) }

// watch calls expired if a wait runs out before ctx ends.
func (w *watchdog) watch(ctx context.Context, expired func()) {
	for ticks := time.Tick(watchdogTick); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if w.ticksLeft.Add(-1) == 0 {
				expired()
			}
		}
	}
}
