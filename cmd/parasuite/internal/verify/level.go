package verify

import (
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A level is how far the plan takes a suite from what is on disk.
type level int

const (
	unchanged level = iota
	moved           // from testify to the library
	parallel        // its tests overlap
	beside          // its entry function is parallel
)

// A ladder is the plan for one suite. It may lack some levels.
type ladder interface {
	level() level
	// stepBack goes down to the next level. The method, if there is one, is
	// where the reader should look.
	stepBack(method string, why reason)
}

// A reason words a step back.
type reason struct {
	text func(from level) string // for the report, given the level that it starts from
	seen string                  // for the source; empty if the next run should try again
}

// lower steps back until l is no higher than a level.
func lower(l ladder, to level, method string, why reason) {
	for l.level() > to {
		l.stepBack(method, why)
	}
}

// planned is the ladder of a real plan.
type planned struct {
	*plan.Suite
	family   *plan.Family
	families []*plan.Family
	program  *model.Program
}

func (p planned) level() level {
	switch {
	case p.family.Left != nil:
		return unchanged
	case len(p.EntryFuncs()) > 0:
		return beside
	case p.CanStepBack():
		return parallel
	case p.family.Moves():
		return moved
	}
	return unchanged
}

func (p planned) stepBack(method string, why reason) {
	r := &plan.Reason{Pos: p.Obj.Pos(), Text: why.text(p.level()), Suite: p.Suite, Seen: why.seen}
	if m := p.program.Method(p.Suite.Suite, method); m != nil {
		r.Pos = m.Obj.Pos()
	}
	if !p.StepBack(r) {
		p.family.Left = r
		plan.Settle(p.families)
	}
}

// snapshot returns a function that puts the plans back as they are now.
func snapshot(families []*plan.Family) (restore func()) {
	savedFamilies, savedSuites := map[*plan.Family]plan.Family{}, map[*plan.Suite]plan.Suite{}
	for _, f := range families {
		savedFamilies[f] = *f
		for _, s := range f.Suites {
			savedSuites[s] = *s
		}
	}
	return func() {
		for f, saved := range savedFamilies {
			*f = saved
		}
		for s, saved := range savedSuites {
			*s = saved
		}
	}
}
