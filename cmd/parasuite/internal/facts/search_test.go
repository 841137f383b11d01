package facts_test

import (
	"go/types"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// The cases share one search, so that each reads what those before it have left.
func TestReaches(t *testing.T) {
	prog := source.Testify(t, `
		func head()    { inCycle(); os.Getenv("") }
		func inCycle() { head() }
		func idle()    { idler() }
		func idler()   { idle() }
		func value()   { _ = head }
		var hook = func() { head() }
		func variable() { hook() }`).Program
	x, asked := facts.New(prog), map[*types.Func]int{}
	goal := facts.FuncGoal(func(fn *types.Func) bool { asked[fn]++; return fn.Name() == "Getenv" })
	for _, c := range []struct {
		fn   string
		want bool
	}{{"head", true}, {"inCycle", true}, {"idle", false}, {"idler", false}, {"value", true}, {"variable", true}} {
		if got := x.Reaches(declared(prog, c.fn), goal); got != c.want {
			t.Errorf("Reaches(%s) = %t, want %t", c.fn, got, c.want)
		}
	}
	for fn, n := range asked {
		if n > 1 {
			t.Errorf("%s was looked at %d times", fn.Name(), n)
		}
	}
}
