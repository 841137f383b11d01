// Package child runs test binaries, so that tests can see failures as a user
// does: in the output and the exit status.
package child

import (
	"errors"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Result is what a process left behind.
type Result struct {
	Output string // standard output and standard error
	Status string // "exit status 0", "signal: terminated" and so on
}

// Passed reports whether the process exited with status 0.
func (r Result) Passed() bool { return r.Status == "exit status 0" }

// Command returns a command that runs in dir. Words of the form NAME=value before
// the command are added to its environment.
func Command(dir string, words ...string) *exec.Cmd {
	env := []string{"TESTIFY_M=", "TESTIFY_X=", "TESTIFY_SHARD=", "TESTIFY_SEED=", "TESTIFY_TIMEOUT=", "TESTIFY_ABANDON=", "TESTIFY_ISOLATE=", "GORACE=atexit_sleep_ms=0"}
	for strings.Contains(words[0], "=") {
		env, words = append(env, words[0]), words[1:]
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	return cmd
}

// resultOf fails t if cmd has reported a data race. Many children fail on
// purpose, so their status does not tell.
func resultOf(t require.TestingT, cmd *exec.Cmd, output string) Result {
	require.False(t, strings.Contains(output, "WARNING: DATA RACE"), "%s has a data race:\n%s", cmd, output)
	return Result{output, cmd.ProcessState.String()}
}

// Run runs a [Command] to its end.
func Run(t require.TestingT, dir string, words ...string) Result {
	cmd := Command(dir, words...)
	output, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); !errors.As(err, &exit) {
		require.NoError(t, err)
	}
	return resultOf(t, cmd, string(output))
}

// Must is Run for a command that has to succeed. It returns the output.
func Must(t require.TestingT, dir string, words ...string) string {
	r := Run(t, dir, words...)
	require.True(t, r.Passed(), "%s: %s\n%s", strings.Join(words, " "), r.Status, r.Output)
	return r.Output
}

// HasGo reports whether the toolchain is at least the given release, such as "go1.20".
func HasGo(release string) bool {
	return strings.Contains(strings.Join(build.Default.ReleaseTags, " ")+" ", release+" ")
}

// binaries holds what packages are built into, for as long as Main runs.
var binaries string

// HeedSignals keeps children from ignoring SIGINT and SIGHUP because this process does,
// as it may in the background. They inherit an ignored signal, but not a handled one.
func HeedSignals() {
	for _, sig := range []os.Signal{os.Interrupt, syscall.Signal(1)} {
		if signal.Ignored(sig) {
			signal.Notify(make(chan os.Signal, 1), sig)
		}
	}
}

// Main is the TestMain of a package that uses [Package].
func Main(m *testing.M) {
	HeedSignals()
	var err error
	if binaries, err = os.MkdirTemp("", "parasuite"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaries) }()
	m.Run()
}

// A Package is a directory of tests that are meant to be run from outside.
type Package struct {
	Dir  string
	Tags string // build tags

	once    sync.Once
	binary  string
	built   Result
	sources map[string][]string // the lines of each file, by its base name
}

// Binary returns the package's test binary, which it builds on first use. That
// has the race detector if the running binary does.
func (p *Package) Binary(t require.TestingT) string {
	p.once.Do(func() {
		p.readSources(t)
		p.binary = filepath.Join(binaries, filepath.Base(p.Dir)+p.Tags+".test.exe")
		p.built = Run(t, p.Dir, "go", "test", "-c", "-vet=off", "-tags="+p.Tags, fmt.Sprint("-race=", Race), "-o", p.binary)
	})
	require.True(t, p.built.Passed(), "building %s:\n%s", p.Dir, p.built.Output)
	return p.binary
}

// readSources also tells go test's cache that results depend on these files.
func (p *Package) readSources(t require.TestingT) {
	files, err := filepath.Glob(filepath.Join(p.Dir, "*.go"))
	require.NoError(t, err)
	p.sources = map[string][]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		p.sources[filepath.Base(file)] = strings.Split(string(text), "\n")
	}
}
