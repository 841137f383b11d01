package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestStopCountsOnlyWhileTheClockIsNotInUse(t *testing.T) {
	idle := &clock{last: -time.Hour}
	assert.GreaterOrEqual(t, idle.read(), time.Hour)
	beating := &clock{last: -time.Hour, beats: 1}
	assert.Equal(t, beat/4, beating.read())
}

func TestStopwatchCountsOnlyBetweenSightings(t *testing.T) {
	var s Stopwatch
	for _, running := range []bool{true, false, true} {
		time.Sleep(time.Millisecond)
		assert.Zero(t, s.Observe(running))
	}
	time.Sleep(time.Millisecond)
	assert.GreaterOrEqual(t, s.Observe(true), time.Millisecond)
}

func TestWait(t *testing.T) {
	done := make(chan struct{})
	assert.False(t, Wait(done, time.Millisecond, time.Time{}))
	assert.False(t, Wait(done, time.Hour, time.Now().Add(time.Millisecond)))
	close(done)
	assert.True(t, Wait(done, time.Hour, time.Time{}))
	assert.True(t, Wait(done, 0, time.Now()))
}
