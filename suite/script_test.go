package suite_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

var (
	update   = flag.Bool("update", false, "write what the scripts' commands print into the scripts")
	fixtures = &child.Package{Dir: filepath.Join("testdata", "fixtures")}
	servers  = &child.Package{Dir: filepath.Join("testdata", "servers")}
)

// TestScripts runs the commands in testdata/scripts, and compares all that they
// print. A command is
//
//	$ [go1.20] [!race] NAME=value test -flag 'a word' | sort
//
// where test is the binary of testdata/fixtures, and servers and names are
// those of their own directories. Conditions, variables and the filter are optional; the filter
// "until 'regexp'" kills the command when its output matches. That output
// follows, up to an empty line. There, ‹code› stands for the file:line of that code.
func TestScripts(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(filepath.Join("testdata", "scripts", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	var all sync.WaitGroup // not t.Parallel: some mostly sleep, and would keep a slot from the rest
	for _, file := range files {
		all.Add(1)
		go func(file string) {
			defer all.Done()
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) { runScript(t, file) })
		}(file)
	}
	all.Wait()
}

var command = regexp.MustCompile(`(?m)^\$ ((?:\[\S+\] )*)(.*?)(?: \| (sort|until '(.*)'))?\n((?:.+\n)*)`)

func runScript(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Regexp(t, `^(#.*\n|\n)*$`, command.ReplaceAllString(string(text), ""), "text that is no command")
	updated := command.ReplaceAllStringFunc(string(text), func(block string) string {
		m := command.FindStringSubmatch(block)
		conditions, line, filter, until, want := m[1], m[2], m[3], m[4], m[5]
		if !holds(t, conditions) {
			return block
		}
		got := transcript(line, runUntil(t, line, until), filter == "sort")
		if !*update {
			assert.Equal(t, want, got, "$ %s", line)
		}
		return strings.TrimSuffix(block, want) + got
	})
	if *update {
		require.NoError(t, os.WriteFile(file, []byte(updated), 0o600))
	}
}

// condition has the releases up to the newest that .ci/run tests.
var condition = regexp.MustCompile(`^\[(!?)(race|go1\.(?:19|2[0-7]))\]$`)

func holds(t *testing.T, conditions string) bool {
	all := true
	for _, text := range strings.Fields(conditions) {
		m := condition.FindStringSubmatch(text)
		require.NotNil(t, m, "unknown condition %s", text)
		met := m[2] == "race" && child.Race || child.HasGo(m[2])
		all = all && met == (m[1] == "")
	}
	return all
}

var (
	word   = regexp.MustCompile(`(?:'[^']*'|\S)+`)
	goFlag = regexp.MustCompile(`^-(run|skip|v|count|parallel|shuffle|failfast|timeout|fullpath|short|cpu|bench|benchtime)\b`)
)

func packageOf(line string) *child.Package {
	for _, p := range []*child.Package{servers, names} {
		if strings.Contains(line, filepath.Base(p.Dir)+" -") {
			return p
		}
	}
	return fixtures
}

func wordsOf(t *testing.T, line string) (words []string) {
	binary := packageOf(line).Binary(t)
	for _, w := range word.FindAllString(line, -1) {
		switch w = strings.ReplaceAll(w, "'", ""); {
		case w == filepath.Base(packageOf(line).Dir) || w == "test" && !strings.Contains(line, "go test"):
			words = append(words, binary, "-test.timeout=1m")
		default:
			words = append(words, goFlag.ReplaceAllString(w, "-test.$1"))
		}
	}
	return words
}

func runFixtures(t *testing.T, line string) child.Result {
	return child.Run(t, packageOf(line).Dir, wordsOf(t, line)...)
}

// runUntil kills the command once its output matches pattern, unless that is empty.
func runUntil(t *testing.T, line, pattern string) child.Result {
	if pattern == "" {
		return runFixtures(t, line)
	}
	p := child.Start(t, child.Command(packageOf(line).Dir, wordsOf(t, line)...))
	output := p.Until(pattern)
	_ = p.Process.Kill() // if it has ended, the output shows why
	p.Finish()
	return child.Result{Output: output, Status: "killed"}
}

// noise is what varies between runs, machines or versions of Go.
var noise = regexp.MustCompile(`(?m)^=== .*\n| \(\d+\.\d+s\)$|^(PASS|FAIL|ok .*)\n|testing\.go:\d+: |\S*/(fixtures|servers)\b\.|[ \t]+$`)

var closure = regexp.MustCompile(`\S+\.func[\d.]+\(`)

func transcript(line string, r child.Result, sorted bool) string {
	output := noise.ReplaceAllString(packageOf(line).Quote(r.Output), "")
	output = closure.ReplaceAllString(output, "func(") // inlining changes their names
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
	if sorted {
		sort.Strings(lines)
	}
	return strings.Join(append(lines, r.Status), "\n") + "\n"
}
