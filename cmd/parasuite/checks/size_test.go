package checks_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

func findings(t testing.TB, ws *load.Workspace) (found []analysis.Diagnostic) {
	t.Helper()
	pkg := ws.Program.Packages[0]
	graph, err := checker.Analyze(checks.All(), []*packages.Package{
		{ID: "m", PkgPath: "m", Name: "m", Fset: ws.Fset, Syntax: pkg.Files, Types: pkg.Types, TypesInfo: pkg.Info, TypesSizes: new(types.StdSizes)},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		if found = append(found, action.Diagnostics...); action.Err != nil {
			t.Fatal(action.Err)
		}
	}
	return found
}

func TestFindingsAmongHelpersThatMultiply(t *testing.T) {
	ws := source.Parasuite(t, `type S struct{ suite.Suite[S, struct{ n int }] }
		func (s *S) TestA()                    { s.f0() }
		func (s *S) TestB()                    { s.G().n++ }
		func (*S) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }
		func TestS(t *testing.T)               { suite.Run(t, new(S)) }`+source.Helpers(40, "NEXT; NEXT", "s.G().n++"))
	var lines []int
	for _, d := range findings(t, ws) {
		lines = append(lines, ws.Fset.Position(d.Pos).Line)
	}
	if got, want := fmt.Sprint(lines), "[2 3]"; got != want {
		t.Errorf("findings are on lines %s, want %s", got, want)
	}
}

// BenchmarkChecks shows that time and memory grow linearly: ns/unit and B/op
// over the size stay level within each shape.
func BenchmarkChecks(b *testing.B) {
	for _, shape := range source.Shapes {
		for _, size := range shape.Sizes {
			b.Run(fmt.Sprint(shape.Name, "=", size), func(b *testing.B) {
				ws := source.Parasuite(b, strings.NewReplacer("CORE", "Basic", "SELF", "s *S").Replace(shape.Code(size)))
				b.ReportAllocs()
				for b.Loop() {
					findings(b, ws)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/unit")
			})
		}
	}
}
