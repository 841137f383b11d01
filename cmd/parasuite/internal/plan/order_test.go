package plan_test

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

func TestOrdered(t *testing.T) {
	const global = plain + "var n int\n"
	for _, c := range []struct {
		name string
		want bool
		code string
	}{
		{"nothing in common", false, plain + tests(`s.Equal("A", strings.ToUpper("a"))`, "s.Error(errNone)") + `var errNone = errors.New("")`},
		{"one test", false, global + tests("n++")},
		{"all tests pause", true, global + tests("s.T().Parallel(); n++", "s.T().Parallel(); n++")},
		{"a number from SetupSuite", false, fixture("int", "1") + tests("s.NotZero(s.f)", "s.NotZero(s.f)")},
		{"an object for each test", false, "type S struct{ suite.Suite; f *int }; func (s *S) SetupTest() { s.f = new(int) }" + tests("*s.f++", "*s.f++")},
		{"a field in G", true, counter + tests("s.n = 1", "s.NotZero(s.n)")},
		{"an object from SetupSuite", true, fixture("*int", "new(int)") + tests("*s.f++", "")},
		{"an object from the entry function", true, "type S struct{ suite.Suite; f *int }" + tests("*s.f++", "") +
			"func TestS(t *testing.T) { suite.Run(t, &S{f: new(int)}) }"},
		{"a package variable", true, global + tests("n++", "")},
		{"in a subtest", true, global + "func add() { n++ }" + tests(`s.Run("", func() { add() })`, "")},
		{"through an interface", true, global + "type adder struct{}; func (adder) add() { n++ }" + tests("interface{ add() }(adder{}).add()", "")},
		{"an error that a test sets", true, plain + "var injected error" + tests("injected = io.EOF", "s.NoError(injected)")},
		{"errors from SetupSuite", true, "type list []error; func (*list) Error() string\n" + fixture("*list", "new(list)") + tests("s.Empty(*s.f)", "")},
		{"through a field's type", true, global + "type id int; func (id) String() string { n++; return `` }; type row struct{ ids []id }" + tests("fmt.Print(row{})", "")},
		{"a file", true, plain + tests(`os.Mkdir("a", 0)`, "")},
		{"another module", true, plain + "func connect()" + tests("connect()", "")},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := decide(t, c.code).Suites[0].Ordered; got != c.want {
				t.Errorf("Ordered is %t, want %t", got, c.want)
			}
		})
	}
}

func TestParallelReplacesOnlyItsOwnOrdered(t *testing.T) {
	suite := func(comment, testA string) string {
		return "type S struct{ suite.Basic }; var n int\nfunc (*S) SuiteOptions() suite.Options { return suite.Options{\nOrdered: true, " + comment + "\n} }" +
			tests(testA, "s.Zero(n)")
	}
	verdict := func(s *plan.Suite) string {
		return fmt.Sprint(s.IsOrdered(), len(s.Shortcuts()), " ", parallelVerdict(s))
	}
	checkVerdicts(t, source.Parasuite, verdict, []parallelCase{
		{"marked", "false 0 parallel", suite(plan.OrderMark, "")},
		{"marked, and needed", "true 0 sequential: which TestA leaves changed", suite(plan.OrderMark, "n++; s.T().Parallel()")},
		{"the user's", "true 0 sequential: Ordered says", suite("", "")},
		{"with the user's comment", "true 0 sequential: Ordered says", suite("// B needs A", "")},
	})
	s := planS(t, source.Parasuite, suite(plan.OrderMark, ""))
	if s.Mode = plan.AsIs; !s.IsOrdered() || s.IsParallel() {
		t.Errorf("after stepping back, Ordered is %t and Parallel is %t", s.IsOrdered(), s.IsParallel())
	}
}

func TestSignals(t *testing.T) {
	checkParallel(t, []parallelCase{
		{"a test sends one", "sequential", plain + tests("p, _ := os.FindProcess(os.Getpid()); p.Signal(os.Interrupt)", "")},
	})
}
