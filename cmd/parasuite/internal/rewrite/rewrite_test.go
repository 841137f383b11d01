package rewrite_test

import (
	"go/format"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/rewrite"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// A row is a snippet, and parts of what it must and must not become.
type row struct {
	name, code string
	want, not  []string
}

// check plans each snippet with -parallel, lets choose change the plan for its
// last suite, and compares the result with all white space made alike.
func check(t *testing.T, read func(testing.TB, string) *load.Workspace, choose func(*plan.Suite), rows []row) {
	t.Helper()
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			if !strings.Contains(r.code, "func TestS(") {
				r.code += "\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }"
			}
			ws := read(t, "\n"+r.code)
			families, err := plan.Decide(ws, true)
			if err != nil || families[0].Left != nil {
				t.Fatal(err, families[0].Left)
			}
			choose(families[0].Suites[len(families[0].Suites)-1])
			formatted, err := format.Source(rewrite.Files(ws, families)["a_test.go"].Edited())
			if err != nil {
				t.Fatal(err)
			}
			got := strings.Join(strings.Fields(string(formatted)), " ")
			for _, part := range r.want {
				if !strings.Contains(got, part) {
					t.Errorf("no %q in\n%s", part, formatted)
				}
			}
			for _, part := range r.not {
				if strings.Contains(got, part) {
					t.Errorf("%q in\n%s", part, formatted)
				}
			}
		})
	}
}

func asPlanned(*plan.Suite) {}

func isolate(s *plan.Suite) { s.Mode = plan.Isolated }

func stepBack(s *plan.Suite) {
	why := &plan.Reason{Seen: "TestS/TestA raced in parallel"}
	s.Mode, s.Why, s.Alone = plan.AsIs, why, why
}

const (
	onTestify = "type S struct{ suite.Suite }\nfunc (s *S) TestIdle() {}\n"
	onLibrary = "type S struct{ suite.Basic }\nfunc (s *S) TestIdle() {}\n"
	fixedPort = "func (s *S) TestPort() { net.Listen(\"tcp\", \":80\") }\nfunc (s *S) TestOther() {}\n"
)

func options(elements string) string {
	return "func (*S) SuiteOptions() suite.Options { return suite.Options{" + elements + "} }\n"
}

func TestMoves(t *testing.T) {
	check(t, source.Testify, asPlanned, []row{
		{"a plain suite", onTestify, []string{"struct{ suite.Basic }", "suite.Options{Parallel: true}", "{ t.Parallel() suite.Run(t, new(S)) }"}, nil},
		{"a field that tests share", "type S struct{ suite.Suite; n int }\nfunc (s *S) TestA() { s.n = 1 }\nfunc (s *S) TestB() { s.Zero(s.n) }",
			[]string{"s.G().n = 1", "Ordered: true"}, []string{"Parallel: true"}},
		{"a pause", onTestify + "func (s *S) TestA() { s.T().Parallel() }", []string{"{ s.Parallel() }"}, nil},
		{"a serial test", onTestify + fixedPort, []string{`Serial: []string{ "TestPort", // uses a fixed port },`}, []string{"t.Parallel()"}},
		{"a defer", onTestify + `func TestS(t *testing.T) { text := ""; defer t.Log(text); text = "b"; suite.Run(t, new(S)) }`,
			[]string{"deferredArg := text t.Cleanup(func() { t.Log(deferredArg) })"}, []string{"defer "}},
	})
}

func TestAmendsOptions(t *testing.T) {
	check(t, source.Parasuite, asPlanned, []row{
		{"on one line", onLibrary + options("Inherit: true"), []string{"{Parallel: true, Inherit: true}"}, nil},
		{"with a comment", onLibrary + options("\nTimeout: 1, // stays\n"), []string{"{ Parallel: true, Timeout: 1, // stays }"}, nil},
		{"a new list", onLibrary + fixedPort + options("Inherit: true"), []string{"Parallel: true,", `"TestPort", // uses a fixed port`, "Inherit: true"}, nil},
		{"an old list", onLibrary + fixedPort + options("Serial: []string{\n\"TestIdle\", // mine\n}"), []string{`"TestPort", // uses a fixed port "TestIdle", // mine`}, nil},
		{"an empty list", onLibrary + fixedPort + options("Serial: nil"), []string{`Serial: []string{ "TestPort",`}, nil},
		{"our own order", onLibrary + options("\nOrdered: true, "+plan.OrderMark+"\n"), []string{"Parallel: true"}, []string{"Ordered", plan.OrderMark}},
		{"the user's order", onLibrary + options("Ordered: true"), []string{"{Ordered: true}"}, []string{"Parallel: true"}},
		{"a new order", onLibrary + "func (s *S) Test1() {}\n" + options("Inherit: true"), []string{"Ordered: true, " + plan.OrderMark, "Inherit: true"}, nil},
	})
}

func TestChoicesOfARun(t *testing.T) {
	const setenv = onTestify + `func (s *S) TestA() { s.T().Setenv("A", "") }`
	check(t, source.Testify, isolate, []row{
		{"isolated", setenv, []string{"Parallel: true, Isolate: true", `s.Setenv("A", "")`, "t.Parallel()"}, []string{"Ordered"}},
	})
	check(t, source.Testify, func(s *plan.Suite) { s.Exceptions = []plan.Exception{{Test: "TestIdle", Comment: "flaky"}} }, []row{
		{"a serial test", onTestify, []string{"{ suite.Run(t, new(S)) t.Parallel() // last, so that the serial tests run with no other suite beside them }"}, nil},
		{"and comments", onTestify + "func TestS(t *testing.T) {\nsuite.Run(t, new(S)) // mine\n// more\n}", []string{"// mine t.Parallel() // last", "// more }"}, nil},
	})
	check(t, source.Testify, stepBack, []row{
		{"sequential", onTestify + "func (s *S) TestA() { s.T().Parallel() }\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }",
			[]string{"//parasuite:sequential TestS/TestA raced in parallel type S struct", "s.T().Parallel()"}, []string{"Parallel: true", "t.Parallel()"}},
	})
	check(t, source.Testify, func(s *plan.Suite) { s.SetSlots(s.EntryFuncs()[0].Decl, 16) }, []row{
		{"more slots", onTestify, []string{"func init() { suite.DefaultParallel(16) }"}, nil},
	})
}
