package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// paused returns a clock that has been paused with a millisecond left.
func paused() (*Clock, chan struct{}) {
	expired := make(chan struct{})
	c := Start(time.Hour, func() { close(expired) })
	c.Pause()
	c.left = time.Millisecond
	return c, expired
}

func TestRunsOnlyWhenEveryPauseIsUndone(t *testing.T) {
	c, expired := paused()
	c.Pause()
	c.Resume()
	assert.False(t, c.timer.Stop(), "the timer runs")
	c.Resume()
	<-expired
	c.Pause()
	c.Resume()
	assert.False(t, c.timer.Stop(), "it would expire twice")
}

func TestPauseKeepsTheTimeUsed(t *testing.T) {
	c := Start(time.Hour, func() {})
	defer c.Stop()
	c.since = c.since.Add(-time.Minute)
	c.Pause()
	assert.LessOrEqual(t, c.left, 59*time.Minute)
}

func TestStopIsForGood(t *testing.T) {
	c, _ := paused()
	c.Stop()
	c.Resume()
	assert.False(t, c.timer.Stop(), "the timer runs")
}
