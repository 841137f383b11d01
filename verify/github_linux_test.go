//go:build ci

package verify

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

const slowTeardown = `
type S struct{ suite.Basic }

func TestS(t *testing.T) { suite.Run(t, new(S)) }

func (s *S) TestIt() {
	s.NoError(os.WriteFile("running", nil, 0o600))
	<-s.Context().Done()
}

func (s *S) TearDownSuite() {
	time.Sleep(8500 * time.Millisecond) // beyond the second signal
	s.NoError(os.Remove("running"))
}
`

// GitHub cancels a step by signalling only its shell: SIGINT, and 7.5 s later SIGTERM.
func TestCancelledGitHubJobTearsDown(t *testing.T) {
	t.Parallel()
	dir := newWorkspace(t)
	write(t, filepath.Join(dir, "a_test.go"), asFile(slowTeardown))
	step := regexp.MustCompile(`(?m)- shell: bash\n +run: \|\n((?: {10}.*\n)+)`).FindStringSubmatch(read(t, "../docs/ci.md"))
	require.NotNil(t, step)
	write(t, filepath.Join(dir, "step.sh"), step[1])

	p := child.Start(t, child.Command(dir, "bash", "--noprofile", "--norc", "-eo", "pipefail", "step.sh")) // as GitHub runs it
	running := filepath.Join(dir, "running")
	assert.Eventually(t, func() bool { _, err := os.Stat(running); return err == nil }, 5*time.Minute, 50*time.Millisecond)
	assert.NoError(t, p.Process.Signal(syscall.SIGINT))
	time.Sleep(7500 * time.Millisecond)
	assert.NoError(t, p.Process.Signal(syscall.SIGTERM))
	assert.False(t, p.Finish().Passed())
	assert.NoFileExists(t, running)
}
