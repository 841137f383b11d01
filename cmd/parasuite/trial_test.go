package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/random"
)

// A bench is a module in which cases are run, migrated and run again.
type bench struct {
	*testing.T
	dir string
	env []string
}

// A trial is what became of one case.
type trial struct {
	before, after []byte // its source
	left          string // the first reason for leaving one of its suites
	diff          string // between what it did before and after
}

func (t trial) String() string {
	return fmt.Sprintf("\n%s\n%s\n%s", t.before, udiff.Unified("source", "migrated", string(t.before), string(t.after)), t.diff)
}

func newBench(t *testing.T) *bench {
	b := &bench{t, testkit.StableDir(t), append(os.Environ(), testkit.Env(t)...)}
	testkit.WriteModule(t, b.dir)
	b.writeQuickModule()
	return b
}

// fewAssertions replaces testify's files of generated methods.
var fewAssertions = map[string]string{
	"assert/assertion_forward.go": "package assert\n\nfunc (a *Assertions) True(ok bool) bool { return True(a.t, ok) }\n",
	"require/require_forward.go":  "package require\n\nfunc (a *Assertions) True(ok bool) { True(a.t, ok) }\n",
}

// writeQuickModule writes quick.mod, in which testify has only the one assertion
// method that cases use. The compiler's wrappers for all the others, made again
// for each suite, would take most of the time.
func (b *bench) writeQuickModule() {
	testify, err := testkit.Go("list", "-m", "-f={{.Dir}}", "github.com/stretchr/testify")
	b.must(err)
	b.must(os.CopyFS(filepath.Join(b.dir, "testify"), os.DirFS(testify)))
	for name, content := range fewAssertions {
		b.write("testify/"+name, []byte(content))
	}
	b.write("quick.mod", append(b.read("go.mod"), "\nreplace github.com/stretchr/testify => ./testify\n"...))
	b.write("quick.sum", b.read("go.sum"))
}

// try puts the cases in one package, a file each.
func (b *bench) try(cases []random.Case) []trial {
	if len(cases) == 0 {
		return nil
	}
	b.must(os.RemoveAll(filepath.Join(b.dir, "cases")))
	b.must(os.Mkdir(filepath.Join(b.dir, "cases"), 0o700))
	trials := make([]trial, len(cases))
	for id, c := range cases {
		source, err := c.Source(id)
		b.must(err)
		b.write(fileOf(id), source)
		trials[id].before = source
	}
	b.migrate(trials)
	b.compare(trials)
	return trials
}

// compare runs both versions of each case that migrate has changed.
func (b *bench) compare(trials []trial) {
	var changed []int
	for id := range trials {
		if trials[id].after = b.read(fileOf(id)); bytes.Equal(trials[id].after, trials[id].before) {
			b.write(fileOf(id), []byte("package m"))
		} else {
			changed = append(changed, id)
		}
	}
	b.compile("after.exe")
	for _, id := range changed {
		b.write(fileOf(id), trials[id].before)
	}
	b.compile("before.exe")
	for _, id := range changed {
		trials[id].diff = udiff.Unified("testify", "parasuite", b.observe("before.exe", id), b.observe("after.exe", id))
	}
}

func fileOf(id int) string { return fmt.Sprintf("cases/c%d_test.go", id) }

func (b *bench) compile(binary string) {
	args := slices.Concat([]string{"test", "-c", "-modfile=quick.mod", "-o", binary}, testkit.QuickBuild, []string{"./cases"})
	if out, status := b.run("go", args...); status != 0 {
		b.Fatalf("%s does not compile, in %s:\n%s", binary, b.dir, out)
	}
}

var (
	leftLine = regexp.MustCompile(`(?m)^cases.c(\d+)_test.go:\S+ \w+: left[^:]*: (.*)`)
	numbered = regexp.MustCompile(`\w*\d\w*`)
)

func (b *bench) migrate(trials []trial) {
	out, status := b.run("parasuite", "migrate", "./cases")
	if status > 1 {
		b.Fatalf("migrate failed, in %s:\n%s", b.dir, out)
	}
	for _, match := range slices.Backward(leftLine.FindAllStringSubmatch(out, -1)) {
		id, _ := strconv.Atoi(match[1])
		trials[id].left = numbered.ReplaceAllString(match[2], "X")
	}
}

var observation = regexp.MustCompile(`(?m)^saw .*|--- (PASS|FAIL|SKIP): \S+`)

// observe runs a case in a process of its own, and returns what it saw and its
// results. They are sorted: a cleanup may change places with a teardown hook, so
// long as no value shows it.
func (b *bench) observe(binary string, id int) string {
	out, status := b.run(filepath.Join(b.dir, binary), "-test.v", "-test.timeout=1m", fmt.Sprintf("-test.run=^TestCase%d$", id))
	lines := observation.FindAllString(out, -1)
	if len(lines) == 0 {
		b.Fatalf("case %d did not run, in %s:\n%s", id, b.dir, out)
	}
	slices.Sort(lines)
	return fmt.Sprintf("%s\nexit status %d\n", strings.Join(lines, "\n"), status)
}

func (b *bench) run(name string, args ...string) (output string, status int) {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = b.dir, b.env
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		b.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (b *bench) read(name string) []byte {
	content, err := os.ReadFile(filepath.Join(b.dir, name))
	b.must(err)
	return content
}

func (b *bench) write(name string, content []byte) {
	b.must(os.WriteFile(filepath.Join(b.dir, name), content, 0o600))
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
