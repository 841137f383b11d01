package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

const entry = "TestBatch"

// players has the package that plays a batch, by whether that is on Basic.
var players = func() map[bool]*child.Package {
	_, file, _, _ := runtime.Caller(0)
	dir := filepath.Join(file, "../testdata/player")
	return map[bool]*child.Package{false: {Dir: dir}, true: {Dir: dir, Tags: "basic"}}
}()

// Check runs a batch and fails t if it does not do as the oracle says. The
// package under test must use [child.Main].
func Check(t require.TestingT, b Batch) {
	result, record := b.play(t)
	require.NotContains(t, "\n"+result.Output, "\npanic: ")
	require.True(t, record.Ended, "the child crashed or hung:\n%s", result.Output)
	require.Empty(t, record.Violations)

	want := b.predict()
	require.Equal(t, want.status(), result.Status, result.Output)
	compare(t, b, "events", want.events, record.Events)
	compare(t, b, "report", want.printed(b.Mode), b.parse(t, result.Output))
}

// compare shows only one test that differs, with its scenario.
func compare[V any](t require.TestingT, b Batch, what string, want, got map[string]V) {
	for _, side := range []map[string]V{want, got} {
		for name := range side {
			if !reflect.DeepEqual(want[name], got[name]) {
				require.Equal(t, want[name], got[name], "the %s of %s, in %s", what, name, b.describe(name))
			}
		}
	}
}

func (b Batch) scenarioOf(test string) Scenario {
	var i int
	_, _ = fmt.Sscanf(test, entry+"/%d", &i) // the entry itself is shown with the first
	return b.Scenarios[i]
}

// A description is a batch with one scenario. It is turned into text only for a failure.
type description Batch

func (b Batch) describe(test string) description {
	b.Scenarios = []Scenario{b.scenarioOf(test)}
	return description(b)
}

func (d description) String() string {
	text, _ := json.Marshal(d)
	return string(text)
}

func (b Batch) play(t require.TestingT, variables ...string) (child.Result, Record) {
	dir, err := os.MkdirTemp("", "batch")
	require.NoError(t, err)
	defer func() { _ = os.RemoveAll(dir) }()
	input, err := json.Marshal(b.Scenarios)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "scenarios"), input, 0o600))

	result := child.Run(t, dir, append(variables, b.command(players[b.Basic].Binary(t))...)...)

	output, err := os.ReadFile(filepath.Join(dir, "journal"))
	require.NoError(t, err, result.Output)
	record := Record{Events: map[string][]Event{}}
	for entries := json.NewDecoder(bytes.NewReader(output)); entries.More(); {
		var e Entry
		require.NoError(t, entries.Decode(&e))
		record.add(e)
	}
	return result, record
}

func (r *Record) add(e Entry) {
	switch {
	case e.End:
		r.Ended = true
	case e.Violation != "":
		r.Violations = append(r.Violations, e.Violation)
	default:
		r.Journal, r.Events[e.Test] = append(r.Journal, e), append(r.Events[e.Test], e.Event)
	}
}

func (b Batch) command(binary string) []string {
	words := []string{fmt.Sprint("GOMAXPROCS=", b.Procs), "TESTIFY_M=" + b.Keep}
	switch {
	case b.Mode == JSON && child.HasGo("go1.20"):
		words = append(words, "go", "tool", "test2json", binary, "-test.v=test2json")
	case b.Mode == JSON:
		words = append(words, "go", "tool", "test2json", binary, "-test.v")
	default:
		words = append(words, binary, fmt.Sprint("-test.v=", b.Mode == Verbose))
	}
	words = append(words, "-test.timeout=2m", fmt.Sprint("-test.parallel=", b.Parallel), "-testify.x="+b.Drop)
	if b.Run != "" {
		words = append(words, "-test.run=//(sub|"+b.Run+")") // SetupSuite may start subtests
	}
	if b.Skip != "" {
		words = append(words, "-test.skip=//("+b.Skip+")")
	}
	if b.Shuffle {
		words = append(words, "-test.shuffle=1")
	}
	return words
}

func (b Batch) parse(t require.TestingT, output string) child.Reports {
	if b.Mode != JSON {
		return players[b.Basic].ParseText(output)
	}
	reports, err := players[b.Basic].ParseJSON(output)
	require.NoError(t, err)
	return reports
}

func (b Batch) predict() *oracle {
	all := &oracle{events: map[string][]Event{}, reports: child.Reports{}}
	verdict := "PASS"
	for i, s := range b.Scenarios {
		name := fmt.Sprint(entry, "/", i)
		(&oracle{s, all.events, all.reports, nil}).runSuite(name, b)
		if all.reports[name].Verdict == "FAIL" {
			verdict = "FAIL"
		}
	}
	all.reports[entry] = child.Report{Verdict: verdict}
	return all
}

// selected returns the methods that run, and how the lines begin that tell of the rest.
func (b Batch) selected() (methods, leftOut []string) {
	matches := func(pattern, name string) bool { return regexp.MustCompile(pattern).MatchString(name) }
	counts := map[string]int{}
	for _, name := range Methods {
		switch {
		case !matches(b.Run, name), b.Skip != "" && matches(b.Skip, name):
		case !matches(b.Keep, name):
			counts["TESTIFY_M"]++
		case b.Drop != "" && matches(b.Drop, name):
			counts["-testify.x"]++
		default:
			methods = append(methods, name)
		}
	}
	for _, filter := range []string{"TESTIFY_M", "-testify.x"} {
		if counts[filter] > 0 && b.Mode != Plain {
			leftOut = append(leftOut, fmt.Sprintf("%s leaves out %d of the %d methods of ", filter, counts[filter], len(Methods)))
		}
	}
	return methods, leftOut
}

func (m *oracle) status() string {
	if m.reports[entry].Verdict == "FAIL" {
		return "exit status 1"
	}
	return "exit status 0"
}

// printed returns the reports that Go shows in a mode.
func (m *oracle) printed(mode Mode) map[string]child.Report {
	shown := child.Reports{}
	for name, report := range m.reports {
		if mode != Plain || report.Verdict == "FAIL" {
			shown[name] = report
		}
	}
	return shown
}
