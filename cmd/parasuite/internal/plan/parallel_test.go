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
// of the reason is enough.
func checkVerdicts(t *testing.T, read func(testing.TB, string) *load.Workspace, verdict func(*plan.Suite) string, cases []parallelCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := verdict(planS(t, read, c.code))
			state, part, hasPart := strings.Cut(c.want, ": ")
			if got != c.want && (!hasPart || !strings.HasPrefix(got, state+": ") || !strings.Contains(got, part)) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// checkParallel takes "parallel", "except A B" for tests TestA and TestB, or
// "sequential: " and a reason. Each suite gets a test that does nothing.
func checkParallel(t *testing.T, cases []parallelCase) {
	t.Helper()
	for i := range cases {
		cases[i].code += "\nfunc (s *S) TestIdle() {}"
	}
	checkVerdicts(t, source.Testify, parallelVerdict, cases)
}

func parallelVerdict(s *plan.Suite) string {
	switch {
	case !s.Parallel:
		return "sequential: " + s.Sequential.Text
	case len(s.Serial) > 0:
		return "except " + strings.ReplaceAll(strings.Join(s.Serial, " "), "Test", "")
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

func TestReasonsGiveCauseAndRemedy(t *testing.T) {
	s := planS(t, source.Testify, plain+"var level int\nfunc set() { level = 1 }"+tests("set()", "s.Zero(level)", ""))
	want := []string{
		"TestA changes the package variable level (at a_test.go:3); pass each test's own value to the code that needs it",
		"TestB uses level, which TestA may leave changed; undo that change in a cleanup, and let TestB set up what it needs",
	}
	if len(s.Exceptions) != len(want) {
		t.Fatalf("got %v", s.Serial)
	}
	for i, e := range s.Exceptions {
		if e.Reason.Text != want[i] || !e.Reason.Pos.IsValid() {
			t.Errorf("got  %s\nwant %s", e.Reason.Text, want[i])
		}
	}
}

func TestReasonSaysWhyAFieldIsShared(t *testing.T) {
	s := planS(t, source.Testify, `type S struct{ suite.Suite; n int }; func (s *S) SetupTest() { s.n = 1 }
		func (s *S) TearDownSuite() { s.T().Log(s.n) }`+tests("", ""))
	want := "sequential: SetupTest changes n, which all tests share because of its use at a_test.go:2; let each test and subtest set and read its own"
	if got := parallelVerdict(s); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRemediesForAFieldInG(t *testing.T) {
	const idle = "\nfunc (s *S) TestIdle() {}\n"
	checkVerdicts(t, source.Testify, parallelVerdict, []parallelCase{
		{"the hook itself is the use", "sequential: which all tests share; assign it a new value there",
			"type S struct{ suite.Suite; wg sync.WaitGroup }\nfunc (s *S) SetupTest() { s.wg.Add(1) }\nfunc (s *S) TearDownTest() { s.wg.Done() }" + idle + tests("")},
	})
	checkVerdicts(t, source.Parasuite, parallelVerdict, []parallelCase{
		{"teardown sees what a subtest has set", "sequential: repeat TearDownTest's checks in TearDownSubTest",
			`type G struct{ n int }; type S struct{ suite.Suite[S, G] }
			func (s *S) SetupTest()    { s.G().n = 0 }
			func (s *S) SetupSubTest() { s.SetupTest() }
			func (s *S) TearDownTest() { s.Zero(s.G().n) }` + idle},
	})
}

func TestDirectives(t *testing.T) {
	verdict := func(s *plan.Suite) string { return fmt.Sprint(s.Parallel, len(s.EntryFuncs())) }
	code := func(decl string) string { return decl + "\nfunc (s *S) TestIdle() {}" }
	checkVerdicts(t, source.Parasuite, verdict, []parallelCase{
		{"none", "true 1", code("\n// parasuite:sequential is prose.\ntype S struct{ suite.Basic }")},
		{"alone", "true 0", code("\n//parasuite:alone why\ntype S struct{ suite.Basic }")},
		{"sequential", "false 0", code("\n// S is a suite.\n//\n//parasuite:sequential\ntype S struct{ suite.Basic }")},
		{"in a group", "false 0", code("\ntype (\n//parasuite:sequential\nS struct{ suite.Basic }\n)")},
		{"on another type", "true 1", code("\ntype (\n//parasuite:sequential\nT int\nS struct{ suite.Basic }\n)")},
	})
}

func TestTestsThatAreSerialAlready(t *testing.T) {
	s := planS(t, source.Parasuite, `type S struct{ suite.Basic }; var n int
		func (*S) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Serial: []string{"TestA", "TestB"}} }`+tests("n++", "", ""))
	if len(s.Exceptions) != 2 || !strings.Contains(s.Exceptions[0].Reason.Text, "TestA changes") || !strings.Contains(s.Exceptions[1].Reason.Text, "for no cause") {
		t.Errorf("got %+v", s.Exceptions)
	}
}

func TestUnseenMethodOfAFieldInG(t *testing.T) {
	s := planS(t, source.Parasuite, "type S struct{ *suite.Suite[S, G] }; type G struct{ at time.Time }"+tests("s.G().at.GobDecode(nil)", "s.Zero(s.G().at)", ""))
	if got, want := parallelVerdict(s), "except A B"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStepBack(t *testing.T) {
	s := planS(t, source.Testify, plain+tests("s.T().Parallel()", `s.T().Skip()`)+`
		func TestS(t *testing.T) { defer t.Log(); suite.Run(t, new(S)) }`)
	state := func() string {
		return fmt.Sprint(len(s.EntryFuncs()), s.Parallel, len(s.Pauses), len(s.Defers), s.Alone != nil, s.Sequential != nil)
	}
	for _, want := range []string{"1 true 1 1 false false", "0 true 1 1 true false"} {
		if got := state(); got != want || !s.CanStepBack() || !s.StepBack(&plan.Reason{}) {
			t.Fatalf("got %s, want %s and a step back", got, want)
		}
	}
	if got, want := state(), "0 false 0 0 true true"; got != want || s.CanStepBack() || s.StepBack(&plan.Reason{}) {
		t.Errorf("got %s, want %s and no step back", got, want)
	}
}
