package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
)

const notInBubble = " cannot be called in fake time (Options.Synctest): "

// refusedInBubble has the way round each call that Go forbids in a bubble.
var refusedInBubble = map[string]misuse{
	"t.Run":      "Run" + notInBubble + "give each case a bubble of its own, with func (*S) TestX() suite.Table { return suite.Rows(cases, fn) }",
	"t.Parallel": "Parallel" + notInBubble + "set Options.Parallel, which pauses each test before its bubble begins",
	"t.Deadline": "Deadline" + notInBubble + "go test's deadline is in real time, so use Context, which is cancelled as it nears",
	"synctest":   "synctest.Test" + notInBubble + "the test is in a bubble already, so call its function directly",
	"suite.Run":  "suite.Run cannot be called in fake time: call it from outside the bubble, and set that suite's Options.Synctest",
}

// inBubble reports whether l is on the T of a bubble.
func (l *Level) inBubble() bool { return !l.IsOn(l.node.T) }

// A bubbleTest is a test as its bubble sees it.
type bubbleTest struct {
	level  *Level
	bubble *runner.Bubble
}

func newBubble(l *Level) *runner.Bubble {
	l.realContext() // it cannot be made inside
	b := &bubbleTest{level: l}
	b.bubble = runner.NewBubble(b, l.suite.CleanupTimeout)
	return b.bubble
}

func (b *bubbleTest) Enter(t *testing.T) {
	l := b.level
	l.whileOpen(func() {
		l.t, l.runner = t, b.bubble
		l.contexts.fake, l.contexts.cancelFake = context.WithCancel(context.Background())
	})
	l.script.Rebind(t)
}

func (b *bubbleTest) Leave() { b.level.whileOpen(func() { leaveBubble(b.level) }) }

// leaveBubble moves l back to its own T, where nothing is left but its end. Until
// then it only waits for the bubble. l.mu must be held.
func leaveBubble(l *Level) {
	l.t, l.runner, l.teardown, l.phase = l.node.T, runner.Inline{}, steps{}, tearingDown
	l.waits++
}

func (b *bubbleTest) Cancel()           { b.level.whileOpen(b.level.contexts.cancel) }
func (b *bubbleTest) Cancelled() bool   { return b.level.realContext().Err() != nil }
func (b *bubbleTest) Stopping() bool    { return b.level.whyCancelled() != "" }
func (b *bubbleTest) Cutoff() time.Time { return b.level.suite.cutoff() }

func (b *bubbleTest) Fail(calls stack.Stack, message string) {
	b.level.fail(b.level.lineOf(calls), message)
}
