package vet_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/vet"
)

// asCommand, in the environment, makes the test binary act as the command.
const asCommand = "PARASUITE_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) == "" {
		os.Exit(m.Run())
	}
	testkit.ReadEnv()
	os.Exit(vet.Main(os.Args[1:]))
}

// cases is the module with the test cases of the checks.
const cases = "../../checks/testdata"

// A module is a temporary directory that holds one.
type module struct {
	*testing.T
	dir string
}

// newModule returns a module that requires the library and holds files.
func newModule(t *testing.T, files map[string]string) module {
	t.Helper()
	m := module{t, t.TempDir()}
	testkit.WriteModule(t, m.dir)
	for name, content := range files {
		m.write(name, content)
	}
	return m
}

func (m module) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m module) write(name, content string) {
	m.Helper()
	name = filepath.Join(m.dir, name)
	m.must(os.MkdirAll(filepath.Dir(name), fs.ModePerm))
	m.must(os.WriteFile(name, []byte(content), 0o600))
}

func (m module) read(name string) string {
	m.Helper()
	content, err := os.ReadFile(filepath.Join(m.dir, name))
	m.must(err)
	return string(content)
}

func (m module) wantFile(name, want string) {
	m.Helper()
	if got := m.read(name); got != want {
		m.Errorf("%s is\n%s\nwant\n%s", name, got, want)
	}
}

// A result is what a command did.
type result struct {
	*testing.T
	status         int
	stdout, stderr string
}

func (m module) vet(args ...string) result {
	m.Helper()
	self, err := os.Executable()
	m.must(err)
	return m.run(self, args...)
}

func (m module) run(name string, args ...string) result {
	m.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = m.dir, &stdout, &stderr
	cmd.Env = append(append(cmd.Environ(), testkit.Env(m)...), asCommand+"=1")
	if err := cmd.Run(); cmd.ProcessState == nil {
		m.Fatal(err)
	}
	return result{m.T, cmd.ProcessState.ExitCode(), stdout.String(), filepath.ToSlash(stderr.String())}
}

func (r result) want(status int, stderr string) {
	r.Helper()
	if r.status != status || r.stderr != stderr {
		r.Errorf("got status %d and\n%s\nwant status %d and\n%s", r.status, r.stderr, status, stderr)
	}
}

func (r result) wantPart(status int, part string) {
	r.Helper()
	if r.status != status || !strings.Contains(r.stderr, part) {
		r.Errorf("got status %d and\n%s\nwant status %d and, among other text,\n%s", r.status, r.stderr, status, part)
	}
}
