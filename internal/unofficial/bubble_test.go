//go:build go1.25

package unofficial_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/testkit/child"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// useNewTimers overrides this module's go line, which Go 1.27 no longer heeds.
func useNewTimers(t *testing.T) {
	if !child.HasGo("go1.27") {
		t.Setenv("GODEBUG", "asynctimerchan=0")
	}
}

func TestOldTimersAreThoseThatSynctestRefuses(t *testing.T) {
	refused := func() bool { return panicOf(func() { synctest.Test(t, func(*testing.T) {}) }) != nil }
	assert.Equal(t, refused(), unofficial.HasOldTimers())
	useNewTimers(t)
	assert.False(t, refused() || unofficial.HasOldTimers())
}

func TestInsideABubble(t *testing.T) {
	useNewTimers(t)
	name := t.Name()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(100 * 365 * 24 * time.Hour)
		assert.True(t, unofficial.InBubble())
		assert.NotZero(t, unofficial.Self().Bubble)
		assert.Equal(t, name, t.Name())
		for call, fn := range map[string]func(){
			"t.Run": func() { t.Run("", nil) }, "t.Parallel": t.Parallel, "t.Deadline": func() { t.Deadline() },
			"synctest": func() { synctest.Test(t, nil) },
		} {
			assert.Equal(t, call, unofficial.RefusedInBubble(panicOf(fn)))
		}
	})
}

func TestPanicOfADeadlock(t *testing.T) {
	useNewTimers(t)
	assert.True(t, unofficial.IsBubbleDeadlock(panicOf(func() {
		synctest.Test(t, func(*testing.T) { go func() { select {} }() })
	})))
}

func TestHeaderSaysWhatIsDurablyBlocked(t *testing.T) {
	useNewTimers(t)
	synctest.Test(t, func(t *testing.T) {
		self, sleeper := unofficial.Self(), make(chan int)
		go func() { sleeper <- unofficial.Self().ID; time.Sleep(time.Second) }()
		id := <-sleeper
		synctest.Wait()
		durable := map[int]bool{}
		for _, g := range stack.All() {
			durable[g.ID] = g.Durable
		}
		assert.True(t, durable[id])
		assert.False(t, durable[self.ID])
		time.Sleep(time.Minute)
	})
}
