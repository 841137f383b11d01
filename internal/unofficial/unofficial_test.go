package unofficial_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/testkit/child"
	"github.com/parasuite/parasuite/internal/unofficial"
)

func panicOf(fn func()) (value any) {
	defer func() { value = recover() }()
	fn()
	return nil
}

func TestNamesOfExits(t *testing.T) {
	var panicking, skipping stack.Stack
	panicOf(func() {
		defer func() { panicking = stack.Current() }()
		panic("boom")
	})
	t.Run("skips", func(t *testing.T) {
		defer func() { skipping = stack.Current() }()
		t.SkipNow()
	})
	assert.True(t, panicking.Has(unofficial.Panic))
	assert.True(t, skipping.From(unofficial.Goexit)[1:].StartsIn(unofficial.SkipNow))
}

func TestReporterRunsOnlyTheCleanupsAfterParallelSubtests(t *testing.T) {
	for _, parallel := range []bool{false, true} {
		var calls stack.Stack
		t.Run("parent", func(t *testing.T) {
			t.Cleanup(func() { calls = stack.Current() })
			if parallel {
				t.Run("child", (*testing.T).Parallel)
			}
		})
		assert.True(t, calls.Has(unofficial.RunCleanup))
		assert.Equal(t, parallel, calls.Has(unofficial.Reporter))
	}
}

// goroutineOf waits until the goroutine of t is in a call of function.
func goroutineOf(t *testing.T, function string) stack.Goroutine {
	for try := 0; try < 10000; try++ {
		for _, g := range stack.All() {
			if g.Pointer(unofficial.Runner) == fmt.Sprintf("%p", t) && g.Stack.Has(function) {
				return g
			}
		}
		runtime.Gosched()
	}
	panic("no goroutine of " + t.Name() + " is in " + function)
}

func TestDumpShowsWhereEachTestWaits(t *testing.T) {
	var paused *testing.T
	t.Run("paused", func(sub *testing.T) {
		paused = sub
		assert.Equal(t, unofficial.Self().ID, goroutineOf(sub, unofficial.Runner).ID)
		assert.True(t, strings.HasSuffix(goroutineOf(t, unofficial.Run).Stack.User().Line().File, "/unofficial_test.go"))
		sub.Parallel()
		goroutineOf(t, unofficial.Reporter)
	})
	if creator := goroutineOf(paused, unofficial.Parallel).Creator; child.HasGo("go1.21") {
		assert.Equal(t, unofficial.Self().ID, creator)
	}
}

type (
	inner struct{}
	outer struct {
		_ int
		inner
	}
)

func (*inner) Method() {}

func TestFileOfWrappers(t *testing.T) {
	pc := shape.Entry((*outer).Method)
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	assert.Equal(t, unofficial.Generated, file)
}

func TestPanicsOfParallel(t *testing.T) {
	t.Run("first", func(t *testing.T) {
		t.Parallel()
		assert.True(t, unofficial.IsSecondParallel(panicOf(t.Parallel)))
		assert.True(t, unofficial.IsProcessConflict(panicOf(func() { t.Setenv("K", "v") })))
	})
	t.Run("second", func(t *testing.T) {
		t.Setenv("K", "v")
		assert.True(t, unofficial.IsProcessConflict(panicOf(t.Parallel)))
	})
}

func TestPanicsAfterATest(t *testing.T) {
	var ended *testing.T
	testing.RunTests(func(_, _ string) (bool, error) { return true, nil }, []testing.InternalTest{
		{Name: "TestPanicsAfterATest", F: func(t *testing.T) { ended = t }},
	})
	test, ok := unofficial.AfterTest(panicOf(ended.Fail))
	require.True(t, ok)
	assert.Empty(t, test, "the run as a whole has a name")
	test, _ = unofficial.AfterTest(panicOf(func() { ended.Log("late") }))
	assert.Equal(t, ended.Name(), test)
}

func TestOutsideABubble(t *testing.T) {
	assert.False(t, unofficial.InBubble())
	assert.Zero(t, unofficial.Self().Bubble)
}
