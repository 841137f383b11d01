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
)

// TestScripts runs the commands in testdata/scripts on the suites in
// testdata/fixtures, and compares all that they print. A command is
//
//	$ [go1.20] NAME=value test -flag 'a word' | sort
//
// where test is the fixtures' binary, and the condition, variables and sort are
// optional. Its output follows, up to an empty line. There, ‹code› stands for
// the file:line of that code.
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

var command = regexp.MustCompile(`(?m)^\$ (?:\[(\S+)\] )?(.*?)( \| sort)?\n((?:.+\n)*)`)

func runScript(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	updated := command.ReplaceAllStringFunc(string(text), func(block string) string {
		m := command.FindStringSubmatch(block)
		if m[1] != "" && !child.HasGo(m[1]) {
			return block
		}
		got := transcript(runFixtures(t, m[2]), m[3] != "")
		if !*update {
			assert.Equal(t, m[4], got, "$ %s", m[2])
		}
		return strings.TrimSuffix(block, m[4]) + got
	})
	if *update {
		require.NoError(t, os.WriteFile(file, []byte(updated), 0o600))
	}
}

var (
	word   = regexp.MustCompile(`(?:'[^']*'|\S)+`)
	goFlag = regexp.MustCompile(`^-(run|skip|v|count|parallel|shuffle|failfast|timeout|fullpath)\b`)
)

func runFixtures(t *testing.T, line string) child.Result {
	var words []string
	for _, w := range word.FindAllString(line, -1) {
		switch w = strings.ReplaceAll(w, "'", ""); {
		case w == "test" && !strings.Contains(line, "go test"):
			words = append(words, fixtures.Binary(t), "-test.timeout=1m")
		default:
			words = append(words, goFlag.ReplaceAllString(w, "-test.$1"))
		}
	}
	fixtures.Binary(t)
	return child.Run(t, fixtures.Dir, words...)
}

// noise is what varies between runs, machines or versions of Go.
var noise = regexp.MustCompile(`(?m)^=== .*\n| \(\d+\.\d+s\)$|^(PASS|FAIL|ok .*)\n|testing\.go:\d+: |\S*/fixtures\b\.|[ \t]+$`)

func transcript(r child.Result, sorted bool) string {
	output := noise.ReplaceAllString(fixtures.Quote(r.Output), "")
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
	if sorted {
		sort.Strings(lines)
	}
	return strings.Join(append(lines, r.Status), "\n") + "\n"
}
