package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A layout is a package of suites, each with one test.
type layout struct {
	name   string
	suites int
	shared string // declared once
	embeds string // by each suite, whose name is {S}
}

const (
	ourSuite   = "github.com/parasuite/parasuite/suite"
	theirSuite = "github.com/stretchr/testify/suite"
)

var layouts = []layout{
	{name: "one suite on `Basic`", suites: 1, embeds: "suite.Basic"},
	{name: "20 suites on `Basic`", suites: 20, embeds: "suite.Basic"},
	{name: "one suite with its own `Suite[T, G]`", suites: 1, embeds: "*suite.Suite[{S}, struct{}]"},
	{name: "20 suites on one base that embeds `Suite[Base, G]`", suites: 20, embeds: "Base",
		shared: "type Base struct{ suite.Suite[Base, struct{}] }"},
}

const oneSuite = `
type {S} struct {
	{embeds}
	n int
}

func Test{S}(t *testing.T) { suite.Run(t, new({S})) }
func (s *{S}) SetupTest()  { s.n = 1 }
func (s *{S}) TestIt()     { s.Equal(1, s.n) }
`

// source returns the package after an edit that the build cache has not seen.
func (l layout) source(library string) string {
	text := fmt.Sprintf("package edited\nimport (%q; %q)\nconst edit = %d\n%s\n", "testing", library, time.Now().UnixNano(), l.shared)
	for i := range l.suites {
		text += strings.ReplaceAll(strings.Replace(oneSuite, "{embeds}", l.embeds, 1), "{S}", fmt.Sprint("Suite", i))
	}
	return text
}

func printCompileTimes(rounds int) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	fmt.Println("| package | testify | parasuite |\n| --- | --- | --- |")
	for _, l := range layouts {
		ours, theirs, err := l.measure(dir, rounds)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f s | %.2f× |\n", l.name, theirs.typical().nanoseconds/1e9, ours.times(theirs))
	}
	return nil
}

// measure compiles l and as many of testify's suites, in turn.
func (l layout) measure(dir string, rounds int) (ours, theirs sample, err error) {
	for range rounds {
		our, ourErr := compile(dir, l.source(ourSuite))
		their, theirErr := compile(dir, layout{suites: l.suites, embeds: "suite.Suite"}.source(theirSuite))
		if err := errors.Join(ourErr, theirErr); err != nil {
			return nil, nil, err
		}
		ours, theirs = append(ours, our), append(theirs, their)
	}
	return ours, theirs, nil
}

const editedPackage = "github.com/parasuite/parasuite/bench/edited"

// timesVariable names the file to which this program, as go build's -toolexec,
// writes the compiler's CPU time for editedPackage.
const timesVariable = "BENCH_COMPILE_TIME"

func compile(dir, source string) (c cost, err error) {
	overlay, overlayErr := writeOverlay(dir, "edited/suites.go", source)
	self, selfErr := os.Executable()
	if err := errors.Join(overlayErr, selfErr); err != nil {
		return c, err
	}
	times := filepath.Join(dir, fmt.Sprint(time.Now().UnixNano()))
	cmd := exec.Command("go", "build", "-overlay", overlay, "-toolexec", self, "./edited")
	cmd.Env = append(os.Environ(), timesVariable+"="+times)
	if out, err := cmd.CombinedOutput(); err != nil {
		return c, fmt.Errorf("%w\n%s", err, out)
	}
	text, err := os.ReadFile(times)
	if err == nil {
		_, err = fmt.Sscan(string(text), &c.nanoseconds)
	}
	return c, err
}

// runTool runs a tool for go build, and returns its exit status.
func runTool(times string, words []string) int {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	err := cmd.Run()
	if err == nil && slices.Contains(words, editedPackage) {
		cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		err = os.WriteFile(times, fmt.Append(nil, cpu.Nanoseconds()), 0o600)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}
