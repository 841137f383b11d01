//go:build ci

package verify

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

func TestDelveStopsInAnIsolatedTest(t *testing.T) {
	t.Parallel()
	dir := newProbe(t)
	writeOld(t, filepath.Join(dir, "commands"), "break probe.Greeting\ncontinue\ncontinue\nexit\n")
	child.Must(t, dir, "go", "test", "-c", "-vet=off", "-gcflags=-N -l", "-o", "probe.test")
	output := child.Run(t, dir, "XDG_CONFIG_HOME="+dir, "dlv", "exec", "--allow-non-terminal-interactive", "--init=commands", "./probe.test", "--", "-test.v").Output
	assert.Regexp(t, `(?s)a debugger is attached.*> \[Breakpoint 1\] \S*probe\.Greeting.*--- PASS: TestS/TestGreeting`, output)
}
