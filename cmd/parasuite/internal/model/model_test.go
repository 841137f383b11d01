package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// read returns the program of a snippet that uses the library, and its suite S.
func read(t *testing.T, snippet string) (*model.Program, *model.Suite) {
	t.Helper()
	prog := source.Parasuite(t, snippet).Program
	i := slices.IndexFunc(prog.Suites, func(s *model.Suite) bool { return s.Name() == "S" })
	if i < 0 {
		t.Fatalf("no suite S in %s", snippet)
	}
	return prog, prog.Suites[i]
}

func TestFindsSuites(t *testing.T) {
	for snippet, want := range map[string]string{
		"type S struct{ suite.Basic }": "S: 0 bases, 0 entries",
		"type S struct{ *suite.Suite[S, int] }; func f() { suite.Run[S, int](nil) }":                                   "S: 0 bases, 1 entries",
		"type B struct{ suite.Basic }; type S struct{ *B }; func f() { suite.Run(nil, new(S)); suite.Run(nil, &S{}) }": "B: 0 bases, 0 entries; S: 1 bases, 2 entries",
		"type S struct{ suite.Basic }; type Alias = S; type Named struct{ s S }":                                       "S: 0 bases, 0 entries",
		"type Loop struct{ *Loop }; func f() { type S struct{ suite.Basic } }":                                         "S: 0 bases, 0 entries",
	} {
		prog, _ := read(t, snippet)
		var got []string
		for _, s := range prog.Suites {
			got = append(got, fmt.Sprintf("%s: %d bases, %d entries", s.Name(), len(s.Bases), len(s.Entries)))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\ngot %q, want %q", snippet, got, want)
		}
	}
}

func TestReadsOptions(t *testing.T) {
	for body, want := range map[string]string{
		"return suite.Options{}": "known, parallel: []",
		`return suite.Options{Parallel: !false, Serial: []string{"TestB"}, Timeout: time.Second}`: "known, parallel: [TestA]",
		"return suite.Options{Parallel: testing.Short()}":                                         "unknown, parallel: []",
		"return suite.Options{Parallel: true, Serial: os.Args}":                                   "unknown, parallel: []",
		"o := suite.Options{Parallel: true}; return o":                                            "unknown, parallel: []",
	} {
		prog, s := read(t, "type S struct{ suite.Basic }; func (*S) SuiteOptions() suite.Options { "+body+" }")
		options := prog.Options(s)
		parallel := slices.DeleteFunc([]string{"TestA", "TestB"}, func(test string) bool { return !options.IsParallel(test) })
		if got := fmt.Sprintf("%s, parallel: %v", map[bool]string{true: "known", false: "unknown"}[options.Known], parallel); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

const fields = "type S struct{ suite.Basic; n int; pair [2]int; m map[int]int; mu sync.Mutex }\n"

// accesses spells what the trace does to variables, and where the instance escapes.
func accesses(events []*model.Event) string {
	ops := map[model.Op]string{model.Read: "read", model.Write: "write", model.Update: "update", model.Borrow: "borrow", model.Mutate: "mutate"}
	var words []string
	for _, e := range events {
		if e.Op == model.Escape {
			words = append(words, "escape")
		} else if ops[e.Op] != "" && e.Var != nil && e.Var.Name() != "mu" {
			words = append(words, ops[e.Op]+" "+e.Var.Name()+map[bool]string{true: " locked"}[e.Locked]+map[bool]string{true: " parallel"}[e.Parallel])
		}
	}
	return strings.Join(words, ", ")
}

func TestTracesAccesses(t *testing.T) {
	for body, want := range map[string]string{
		"s.n = 1":                      "write n",
		"s.n++":                        "read n, write n",
		"s.pair[0] = s.n":              "read n, update pair",
		"s.m[0] = 1":                   "read m, mutate m",
		"println(&s.n)":                "borrow n",
		"set(s)":                       "write n",
		"defer set(s); s.Zero(s.pair)": "read pair, write n",
		"s.mu.Lock(); s.n = 1; s.mu.Unlock(); set(s)": "write n locked, write n",
		"set(s); s.Parallel(); set(s)":                "write n, write n parallel",
		"kept = s":                                    "escape, write kept",
	} {
		prog, s := read(t, fields+"var kept any; func set(s *S) { s.n = 1 }; func (s *S) TestA() { "+body+" }")
		if got := accesses(prog.Trace(s)); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestTracesHooksInOrder(t *testing.T) {
	snippet := fields + `func (s *S) TestB() { s.n = 1 }; func (s *S) TestA() { s.Run("", func(s *S) { s.n = 1 }) }`
	for _, hook := range []string{"SetupSuite", "TearDownSuite", "SetupTest", "TearDownTest", "SetupSubTest"} {
		snippet += "\nfunc (s *S) " + hook + "() { s.n = 1 }"
	}
	prog, s := read(t, strings.Replace(snippet, `s.Run("", func(s *S)`, `suite.Subtest(s, "", func(s *S)`, 1))
	var got []string
	for _, e := range prog.Trace(s) {
		if e.Op == model.Write {
			got = append(got, fmt.Sprintf("%d %s %s", e.Instance.Level, e.Instance.Test, e.Scope.Body().Name))
		}
	}
	want := []string{
		"0  SetupSuite", "1 TestA SetupTest", "2 TestA SetupSubTest", "2 TestA ", "1 TestA TearDownTest",
		"1 TestB SetupTest", "1 TestB TestB", "1 TestB TearDownTest", "0  TearDownSuite",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
