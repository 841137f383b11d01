package unofficial_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

func TestPrivateFieldsOfATest(t *testing.T) {
	var ended unofficial.Test
	t.Run("sub", func(sub *testing.T) {
		ended = unofficial.TestOf(sub)
		sub.Run("sequential", func(*testing.T) {})
		sub.Run("paused", (*testing.T).Parallel)
		assert.Equal(t, 1, ended.PausedSubtests())
		assert.Equal(t, sub.Name(), ended.Name())
		assert.False(t, ended.Done() || ended.Failed())
		if sub.Log("held back"); !testing.Verbose() {
			assert.True(t, strings.HasSuffix(ended.Output(4), ": held back\n"))
		}
	})
	assert.True(t, ended.Done())

	parent, _ := ended.Parent()
	assert.True(t, parent == unofficial.TestOf(t))
	round, ok := parent.Parent()
	require.True(t, ok)
	_, ok = round.Parent()
	assert.False(t, ok)
}

func TestFailOfAPrivateRecord(t *testing.T) {
	test := unofficial.TestOf(new(testing.T))
	assert.True(t, test.Fail())
	assert.True(t, test.Failed())
}

func TestHeaderSaysWhatIsLockedToItsThread(t *testing.T) {
	assert.False(t, unofficial.Self().Locked)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	assert.True(t, unofficial.Self().Locked)
}

func TestNameOfTheWholeRun(t *testing.T) {
	assert.True(t, stack.AnyHas(unofficial.Tests))
	assert.False(t, stack.AnyHas(unofficial.Benchmarks, unofficial.Fuzzing))
}
