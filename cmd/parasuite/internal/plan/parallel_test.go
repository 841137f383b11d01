package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// A parallelCase is some code with a suite S, and what -parallel makes of that.
type parallelCase struct{ name, want, code string }

// planS returns the plan for S. Code that does not run S gets an entry function.
func planS(t *testing.T, read func(testing.TB, string) *load.Workspace, code string) *plan.Suite {
	t.Helper()
	if !strings.Contains(code, "func TestS(") {
		code += "\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }"
	}
	families, err := plan.Decide(read(t, code), true)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range families {
		for _, s := range f.Suites {
			if s.Name() == "S" && f.Left == nil {
				return s
			} else if s.Name() == "S" {
				t.Fatalf("left: %s", f.Left.Text)
			}
		}
	}
	t.Fatal("no suite S")
	return nil
}

// checkVerdicts requires each verdict to be the one wanted. After a colon, a part
// of the reason is enough, and without a colon any reason will do.
func checkVerdicts(t *testing.T, read func(testing.TB, string) *load.Workspace, verdict func(*plan.Suite) string, cases []parallelCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := verdict(planS(t, read, c.code))
			state, part, _ := strings.Cut(c.want, ": ")
			if got != c.want && (!strings.HasPrefix(got, state+": ") || !strings.Contains(got, part)) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// checkParallel takes "parallel", "except A B" for tests TestA and TestB, or
// "sequential: " and a reason. Each suite gets two tests that do nothing.
func checkParallel(t *testing.T, cases []parallelCase) {
	t.Helper()
	for i := range cases {
		cases[i].code += "\nfunc (s *S) TestIdle() {}\nfunc (s *S) TestIdleToo() {}"
	}
	checkVerdicts(t, source.Testify, parallelVerdict, cases)
}

func parallelVerdict(s *plan.Suite) string {
	switch {
	case !s.IsParallel():
		return "sequential: " + s.Why.Text
	case len(s.NewlySerial()) > 0:
		verdict := "except"
		for _, e := range s.NewlySerial() {
			verdict += " " + strings.TrimPrefix(e.Test, "Test")
		}
		return verdict
	}
	return "parallel"
}

const plain = "type S struct{ suite.Suite }\n"

// fixture declares S with a field f, which SetupSuite sets.
func fixture(typ, value string) string {
	return fmt.Sprintf("type S struct{ suite.Suite; f %s }\nfunc (s *S) SetupSuite() { s.f = %s }\n", typ, value)
}

// tests declares TestA, TestB and so on, with the given bodies.
func tests(bodies ...string) (code string) {
	for i, body := range bodies {
		code += fmt.Sprintf("\nfunc (s *S) Test%c() { %s }", 'A'+i, body)
	}
	return code + "\n"
}

func TestModes(t *testing.T) {
	const (
		counts  = "var n int\nfunc (s *S) SetupTest() { n++ }\n"
		command = `func (s *S) SetupSuite() { exec.Command("docker").Run() }`
		port    = `net.Listen("tcp", ":80")`
	)
	verdict := func(s *plan.Suite) string {
		modes := []string{"as is", "isolated", "together"}
		text := fmt.Sprintf("%s, untried %s, ordered %t, may isolate %t", modes[s.Mode], modes[s.Untried], s.HasOrder && s.IsOrdered(), s.CanIsolate)
		if s.Why != nil {
			text += ": " + s.Why.Text
		}
		return text
	}
	checkVerdicts(t, source.Testify, verdict, []parallelCase{
		{"an order", "as is, untried as is, ordered true, may isolate false: Test1", plain + "func (s *S) Test1() {}" + tests("")},
		{"a database", "as is, untried as is, ordered false, may isolate false: uses a database", plain + `func (s *S) SetupTest() { sql.Open("", "") }` + tests("")},
		{"nothing shared", "together, untried as is, ordered false, may isolate true", plain + tests("")},
		{"but a command in the setup", "together, untried as is, ordered false, may isolate false", plain + command + tests("")},
		{"memory", "as is, untried isolated, ordered false, may isolate true: SetupTest changes the package variable n; pass", plain + counts + tests("")},
		{"and a command in the setup", "as is, untried as is, ordered false, may isolate false: since SetupSuite runs a command", plain + counts + command + tests("")},
		{"most tests are serial", "as is, untried together, ordered false, may isolate true: TestA uses a fixed port", plain + tests(port, port, port, "", "")},
	})
}

func TestSuitesOfOneEntryFunction(t *testing.T) {
	const both = "type O struct{ suite.Suite }\nfunc TestS(t *testing.T) { suite.Run(t, new(S)); suite.Run(t, new(O)) }\nvar n int\n"
	checkParallel(t, []parallelCase{
		{"nothing shared", "parallel", plain + both},
		{"a hook would wait", "sequential: would start between TearDownSuite and the tests", plain + both + "func (s *S) TearDownSuite() {}"},
		{"the next one changes something", "sequential: which the suite uses", plain + both + "func (o *O) TestIt() { n++ }" + tests("s.Zero(n)")},
		{"and puts it back", "sequential: changes the package variable n", plain + both + "func (o *O) TestIt() { n++; defer func() { n = 0 }() }" + tests("s.Zero(n)")},
		{"it runs alone", "sequential: the test goes on here", "\n//parasuite:alone\n" + plain + both},
		{"the next one runs alone", "sequential: the test goes on here", plain + "//parasuite:alone\n" + both},
		{"a call makes the next one", "sequential: the test goes on here", plain + "func made() *S { return new(S) }\nfunc TestS(t *testing.T) { suite.Run(t, new(S)); suite.Run(t, made()) }"},
		{"other code follows", "sequential: the test goes on here", plain + "func TestS(t *testing.T) { suite.Run(t, new(S)); suite.Run(t, new(S)); t.Log() }"},
	})
}

func TestDirectives(t *testing.T) {
	verdict := func(s *plan.Suite) string { return fmt.Sprint(s.IsParallel(), len(s.EntryFuncs())) }
	code := func(decl string) string { return decl + "\nfunc (s *S) TestIdle() {}" }
	checkVerdicts(t, source.Parasuite, verdict, []parallelCase{
		{"none", "true 1", code("\n// parasuite:sequential is prose.\ntype S struct{ suite.Basic }")},
		{"alone", "true 0", code("\n//parasuite:alone why\ntype S struct{ suite.Basic }")},
		{"sequential", "false 0", code("\n// S is a suite.\n//\n//parasuite:sequential\ntype S struct{ suite.Basic }")},
		{"in a group", "false 0", code("\ntype (\n//parasuite:sequential\nS struct{ suite.Basic }\n)")},
		{"on another type", "true 1", code("\ntype (\n//parasuite:sequential\nT int\nS struct{ suite.Basic }\n)")},
	})
}

func TestSnapshot(t *testing.T) {
	families, err := plan.Decide(source.Testify(t, plain+tests("s.T().Parallel()", "")+"func TestS(t *testing.T) { defer t.Log(); suite.Run(t, new(S)) }"), true)
	if err != nil {
		t.Fatal(err)
	}
	s, restore := families[0].Suites[0], plan.Snapshot(families)
	state := func() string {
		return fmt.Sprint(len(s.EntryFuncs()), s.IsParallel(), len(s.Shortcuts()), len(s.AllDefers()))
	}
	s.Mode, families[0].Left = plan.AsIs, new(plan.Reason)
	if got, want := state(), "0 false 0 0"; got != want {
		t.Errorf("after stepping back: got %s, want %s", got, want)
	}
	if restore(); state() != "1 true 1 1" {
		t.Errorf("after restoring: got %s", state())
	}
}
