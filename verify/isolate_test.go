package verify

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

// probe is a package whose one function is called only in the process of an isolated test.
var probe = map[string]string{
	"probe.go": `package probe

import "os"

func Greeting() string {
	text, _ := os.ReadFile("name.txt")
	return os.Getenv("GREETING") + string(text)
}
`,
	"probe_test.go": `package probe

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type S struct{ suite.Basic }

func TestS(t *testing.T) { t.Parallel(); suite.Run(t, new(S)) }

func (*S) SuiteOptions() suite.Options { return suite.Options{Isolate: true, Parallel: true} }

func (s *S) TestGreeting() {
	s.Setenv("UNRELATED", "")
	s.Chdir("data")
	s.Equal("gopher", Greeting())
}
`,
	"data/name.txt": "gopher",
}

// newProbe writes the probe into a module that requires this checkout.
func newProbe(t *testing.T) (dir string) {
	dependOnCheckout(t)
	dir = t.TempDir()
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		writeOld(t, filepath.Join(dir, name), strings.NewReplacer("parasuite/verify", "probe", "=> ..", "=> "+root).Replace(string(text)))
	}
	for name, text := range probe {
		writeOld(t, filepath.Join(dir, name), text)
	}
	return dir
}

// writeOld dates a file back, since go test caches no result that depends on a new one.
func writeOld(t *testing.T, file, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	require.NoError(t, os.Chtimes(file, time.Time{}, time.Now().Add(-time.Minute)))
}

func TestCacheSeesWhatOnlyAChildReads(t *testing.T) {
	t.Parallel()
	dir := newProbe(t)
	child.Must(t, dir, "go", "test", "-vet=off", ".")
	assert.Contains(t, child.Must(t, dir, "go", "test", "-vet=off", "."), "(cached)")
	assert.Contains(t, child.Run(t, dir, "GREETING=hello", "go", "test", "-vet=off", ".").Output, "hellogopher")
	writeOld(t, filepath.Join(dir, "data/name.txt"), "another")
	assert.Contains(t, child.Run(t, dir, "go", "test", "-vet=off", ".").Output, "another")
}

func TestCoverageCountsChildren(t *testing.T) {
	t.Parallel()
	dir := newProbe(t)
	output := child.Must(t, dir, "go", "test", "-vet=off", "-v", "-coverprofile=cover.out", "-cpuprofile=cpu.out")
	assert.Equal(t, 1, strings.Count(output, "coverage: "), output)
	assert.Contains(t, output, "coverage: 100.0%")
	assert.Contains(t, child.Must(t, dir, "TMPDIR="+dir, "./probe.test", "-test.coverprofile=cover.out"), "coverage: 100.0%")
}
