package lifecycle

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/stack"
)

// A recorder is a Script that notes each call, and the phase in which it comes.
type recorder struct {
	level  Level
	events *[]string
	body   func(*recorder)
}

var phaseNames = map[phase]string{running: "running", finishing: "finishing", waiting: "waiting", tearingDown: "tearingDown", ended: "ended"}

func (r *recorder) note(what string) {
	*r.events = append(*r.events, what+" "+phaseNames[r.level.currentPhase()])
}

func (r *recorder) Begin(*testing.T)             {}
func (r *recorder) Rebind(*testing.T)            {}
func (r *recorder) Line() stack.Line             { return stack.Line{} }
func (r *recorder) Hint() string                 { return "" }
func (r *recorder) Step() (string, isolate.Step) { return "", isolate.Step{} }
func (r *recorder) Record()                      {}
func (r *recorder) End()                         { r.note("End") }

func (r *recorder) Call(h hook.Hook) {
	if h == hook.Body {
		r.body(r)
	} else {
		r.note(h.String())
	}
}

// runTest runs a suite with one test, SetupTest and TearDownTest.
func runTest(t *testing.T, o Options, body func(*recorder)) (events []string) {
	t.Run("suite", func(t *testing.T) {
		suite, test := &recorder{events: new([]string)}, &recorder{events: &events, body: body}
		s := Open(&suite.level, t, suite, hook.SetupTest|hook.TearDownTest)
		require.NoError(t, s.Configure(o))
		defer suite.level.EndBody()
		s.SetUp("S")
		suite.level.Run("TestA", test.level.Test(test, "TestA"))
	})
	return events
}

func TestPhasesOfThePackageComment(t *testing.T) {
	for _, o := range []Options{{}, {AbandonAfter: time.Hour}} {
		got := runTest(t, o, func(r *recorder) {
			r.level.Cleanup(func() { r.note("f") })
			r.level.T().Cleanup(func() { r.note("plain") })
			r.level.Cleanup(func() { r.note("g") })
			sub := &recorder{events: new([]string), body: func(sub *recorder) { sub.level.Parallel(); r.note("b") }}
			r.level.Run("b", sub.level.Subtest(sub))
		})
		assert.Equal(t, []string{
			"SetupTest running", "b waiting", "g tearingDown", "plain tearingDown", "f tearingDown", "TearDownTest tearingDown", "End ended",
		}, got)
	}
}

func TestHooksComeFirstInAPhaseOfTheirOwn(t *testing.T) {
	got := runTest(t, Options{TearDownFirst: true}, func(r *recorder) { r.level.Cleanup(func() { r.note("f") }) })
	assert.Equal(t, []string{"SetupTest running", "TearDownTest finishing", "f tearingDown", "End ended"}, got)
}

func TestALevelEndsOnceAfterItsLastPlainCleanup(t *testing.T) {
	got := runTest(t, Options{}, func(r *recorder) {
		r.level.Cleanup(func() { r.level.T().Cleanup(func() { r.level.Cleanup(func() { r.note("late") }) }) })
		r.level.T().SkipNow()
	})
	assert.Equal(t, []string{"SetupTest running", "late tearingDown", "TearDownTest tearingDown", "End ended"}, got)
}

func TestTakenStepsKeepTheirPlaces(t *testing.T) {
	var s steps
	s.push(step{hook: hook.TearDownTest})
	s.push(step{fn: func() {}})
	assert.Equal(t, hook.TearDownTest, s.take(true).hook)
	assert.NotNil(t, s.take(true).fn)
	assert.False(t, s.hasWork())
	assert.Len(t, s.all, 2, "each has a call of t.Cleanup waiting for it")
}
