package plan

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// group sorts suites, and any bases that are not among them, into families.
// A base comes before the suites that embed it.
func group(suites []*model.Suite) []*Family {
	g := grouper{planned: map[*model.Suite]*Suite{}}
	for _, s := range suites {
		g.add(s)
	}
	return slices.DeleteFunc(g.families, func(f *Family) bool { return len(f.Suites) == 0 })
}

type grouper struct {
	families []*Family
	planned  map[*model.Suite]*Suite
}

func (g *grouper) add(s *model.Suite) *Family {
	if planned := g.planned[s]; planned != nil {
		return planned.family
	}
	f := &Family{}
	for _, base := range s.Bases {
		f = merge(g.add(base), f)
		g.planned[base].IsBase = true
	}
	if len(s.Bases) == 0 {
		g.families = append(g.families, f)
	}
	g.planned[s] = &Suite{Suite: s, family: f}
	f.Suites = append(f.Suites, g.planned[s])
	return f
}

// merge moves the suites of from into f.
func merge(f, from *Family) *Family {
	if f != from {
		for _, s := range from.Suites {
			s.family = f
		}
		f.Suites, from.Suites = append(f.Suites, from.Suites...), nil
	}
	return f
}

// Roots returns the suites of f that embed their library's type themselves.
func (f *Family) Roots() []*Suite {
	return slices.DeleteFunc(slices.Clone(f.Suites), func(s *Suite) bool { return !slices.ContainsFunc(model.Fields(s.Obj.Type()), isCore) })
}

func (p *codebase) unmatched(f *Family) bool {
	return !slices.ContainsFunc(f.Suites, func(s *Suite) bool {
		return s.Spec != nil && p.ws.File(s.Spec.Pos()).Matched
	})
}

// checkRun requires a call of Run for s, or for a suite that embeds it, since
// without one nothing is known of what it does. One that is never even made may
// move with its family.
func (p declarations) checkRun(s *Suite) *Reason {
	familyRuns := slices.ContainsFunc(s.family.Suites, func(s *Suite) bool { return len(s.Entries) > 0 })
	if len(s.Entries) > 0 || familyRuns && (s.IsBase || !slices.ContainsFunc(p.Mentions(s.Suite), makesValue)) {
		return nil
	}
	if reason := coreUses(p).checkTestingSuite(s); reason != nil {
		return reason
	}
	return because(s.Obj.Pos(), "no call of suite.Run is given a value of this type; pass it to suite.Run directly or, if it is no suite, embed *assert.Assertions in place of Suite")
}

func makesValue(m model.Mention) bool {
	switch m.Expr.(type) {
	case *ast.CompositeLit, *ast.CallExpr:
		return true
	}
	return false
}
