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
