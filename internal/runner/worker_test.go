package runner

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// unguarded is a Level that only makes its calls.
type unguarded struct{}

func (unguarded) Run()         {}
func (unguarded) Guard(c Call) { c.Fn() }

func TestWorkerKeepsItsGoroutineAfterAnExit(t *testing.T) {
	var w Worker
	defer w.Close()
	var ids []int
	note := func() { ids = append(ids, unofficial.Self().ID) }
	assert.False(t, w.Call(unguarded{}, Call{Fn: func() { note(); runtime.Goexit() }}))
	assert.True(t, w.Call(unguarded{}, Call{Fn: note}))
	assert.Equal(t, []int{w.State().Goroutine, w.State().Goroutine}, ids)
	assert.NotEqual(t, unofficial.Self().ID, ids[0])
}

func TestOnlyABusyWorkerIsAbandoned(t *testing.T) {
	var w Worker
	defer w.Close()
	require.True(t, w.Call(unguarded{}, Call{Fn: func() {}}))
	require.False(t, w.Abandon(func() { t.Error("an idle worker was reported") }))

	reported, wake, woken := false, make(chan struct{}), make(chan bool)
	assert.False(t, w.Call(unguarded{}, Call{Fn: func() {
		go w.Abandon(func() { reported = true })
		<-wake
		woken <- IsAbandoned()
	}}))
	assert.True(t, reported, "the report comes before the test goes on")
	assert.True(t, w.Call(unguarded{}, Call{Fn: func() { assert.False(t, IsAbandoned()) }}))
	close(wake)
	assert.True(t, <-woken)
}
