package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestLapLeavesOutAStop(t *testing.T) {
	m := Meter{last: time.Now().Add(-time.Hour)}
	assert.GreaterOrEqual(t, m.Lap(time.Hour), time.Hour)
	m = Meter{last: time.Now().Add(-time.Hour)}
	assert.Equal(t, time.Second/10, m.Lap(time.Second))
}

func TestCountdownBeginsWithItsFirstLap(t *testing.T) {
	var c Countdown
	assert.False(t, c.Count(time.Hour, 3, time.Time{}))
	assert.False(t, c.Count(2, 3, time.Time{}))
	assert.True(t, c.Count(1, 3, time.Time{}))
}

func TestWait(t *testing.T) {
	done := make(chan struct{})
	assert.False(t, Wait(done, time.Millisecond, time.Time{}))
	assert.False(t, Wait(done, time.Hour, time.Now().Add(time.Millisecond)))
	close(done)
	assert.True(t, Wait(done, time.Hour, time.Time{}))
	assert.True(t, Wait(done, 0, time.Now()))
}
