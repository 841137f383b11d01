package suite_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

func TestTimeAtABreakpointIsNotCounted(t *testing.T) {
	t.Parallel()
	cmd := child.Command(fixtures.Dir, wordsOf(t, "test -run TestStopped")...)
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	p := child.Start(t, cmd)
	p.Until("stop me")
	require.NoError(t, p.Process.Signal(syscall.SIGSTOP))
	time.Sleep(3 * time.Second)
	require.NoError(t, p.Process.Signal(syscall.SIGCONT))
	require.NoError(t, input.Close())
	assert.Equal(t, child.Result{Output: "stop me\nPASS\n", Status: "exit status 0"}, p.Finish())
}

// Signals are seldom polled for, so a test must look for itself when it begins and ends.
func TestNothingBeginsAfterCtrlC(t *testing.T) {
	t.Parallel()
	for _, fixture := range []string{"TestSuiteOpensAfterCtrlC", "TestTestStartsAfterCtrlC", "TestTestResumesAfterCtrlC"} {
		r := runFixtures(t, "test -parallel 1 -run "+fixture)
		assert.Equal(t, "exit status 1", r.Status, r.Output)
		assert.Contains(t, r.Output, "not run: the run was interrupted")
		assert.Regexp(t, `common_test.go:\d+: stopped early`, r.Output, "the test that was running fails")
	}
}
