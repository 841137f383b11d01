package plan

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
)

// A hazard is the effects of one kind on one target, which other tests may notice.
type hazard []*facts.Effect

func (h hazard) kind() facts.Kind { return h[0].Kind }

// target returns what stays changed afterwards, or nil.
func (h hazard) target() *facts.Holder { return h[0].Target }

func (h hazard) isOnVariable() bool {
	return h.kind() == facts.Change || h.kind() == facts.Exec || h.kind() == facts.Begin
}

// countsInTests reports whether h counts outside hooks too. A test's own
// statements are taken to work on its own rows.
func (h hazard) countsInTests() bool {
	return h.kind() != facts.Exec && h.kind() != facts.Begin && h.kind() != facts.DeleteRows
}

// disturbsTests reports whether e, an effect of the code in r, may disturb any
// test that runs beside it or after it.
func disturbsTests(r *facts.Reach, e *facts.Effect) bool {
	switch e.Kind {
	case facts.Change, facts.ChangeProcess, facts.ConfigurePackage, facts.NeedSequence, facts.MeasureProcess, facts.Signal, facts.Listen,
		facts.WriteFixedFile, facts.EmptyTable, facts.DeleteRows:
		return true
	case facts.WriteFile:
		return r.IsNearTests(e) // Deep in the code under test, most are on paths that are not taken.
	}
	return false
}

func fileReads(r *facts.Reach) []*facts.Effect {
	return slices.DeleteFunc(ofKind(r.Effects(), facts.ReadFile), func(e *facts.Effect) bool { return !r.IsNearTests(e) })
}

func ofKind(effects []*facts.Effect, kind facts.Kind) []*facts.Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(e *facts.Effect) bool { return e.Kind != kind })
}

// groupHazards sorts the effects that count into hazards, in order.
func groupHazards(effects []*facts.Effect, counts func(*facts.Effect) bool) (list []hazard) {
	type key struct {
		kind        facts.Kind
		target, dir *facts.Holder
	}
	index := map[key]int{}
	for _, e := range effects {
		if k := (key{e.Kind, e.Target, e.Dir}); counts(e) {
			if _, known := index[k]; !known {
				list, index[k] = append(list, nil), len(list)
			}
			list[index[k]] = append(list[index[k]], e)
		}
	}
	return list
}

// inOrder returns the functions that have a route, by name.
func inOrder(r routes) []*facts.Body {
	return slices.SortedFunc(maps.Keys(r), func(a, b *facts.Body) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(r[a].Pos, r[b].Pos))
	})
}

// explain says what who does by way of route, where, and what the user can do about it.
func (p *planner) explain(who string, route *facts.Route) *Reason {
	e := route.Effect
	deed, remedy := describe(e)
	if who == "SetupTest" && e.Kind == facts.Change && !e.Target.IsPackageVar() {
		remedy = "assign it a new value there instead, in a field that is not in G"
	}
	return because(route.Pos, "%s %s%s; %s", who, deed, p.where(route), remedy)
}

// qualify adds a clause to the cause that a reason gives, before its remedy.
func qualify(reason *Reason, clause string) *Reason {
	return because(reason.Pos, "%s", strings.Replace(reason.Text, "; ", ", and "+clause+"; ", 1))
}

// where names the place of an effect, if that is not on the line where its route begins.
func (p *planner) where(route *facts.Route) string {
	at, from := p.ws.Fset.Position(route.Effect.Pos()), p.ws.Fset.Position(route.Pos)
	if at.Filename == from.Filename && at.Line == from.Line {
		return ""
	}
	return " (at " + p.line(route.Effect.Pos()) + ")"
}

// line spells pos as file:line, without a directory.
func (p *planner) line(pos token.Pos) string {
	at := p.ws.Fset.Position(pos)
	return fmt.Sprintf("%s:%d", filepath.Base(at.Filename), at.Line)
}

func explainUse(test string, route *facts.Route, v *facts.Holder, changer string) *Reason {
	return because(route.Pos, "%s uses %s, which %s may leave changed; undo that change in a cleanup, and let %[1]s set up what it needs", test, v.Name, changer)
}

// describe returns a phrase for what e does, and one for how to avoid that.
func describe(e *facts.Effect) (deed, remedy string) {
	switch e.Kind {
	case facts.Change:
		return describeChange(e)
	case facts.Exec:
		return "runs a statement on " + e.Target.Name + ", which all tests share", ownData
	case facts.Begin:
		return "commits a transaction on " + e.Target.Name + ", which all tests share", ownData
	case facts.ChangeProcess:
		return "calls os." + e.Callee.Name(), "pass the setting to the code under test instead"
	case facts.ConfigurePackage:
		return "calls " + e.Callee.Pkg().Name() + "." + e.Callee.Name() + ", which sets up a whole package", "do that once, in TestMain"
	case facts.NeedSequence:
		if e.Callee.Signature().Recv() == nil {
			return "calls " + e.Callee.Name() + ", which Go refuses in a parallel test", "do that in a test function of its own"
		}
		return "calls " + e.Callee.Name() + ", which Go refuses in a parallel test", "pass the setting to the code under test instead"
	case facts.MeasureProcess:
		return "calls " + e.Callee.Name() + ", which would see the other tests", "do that once, in TestMain"
	}
	return fixedPhrases[e.Kind][0], fixedPhrases[e.Kind][1]
}

func describeChange(e *facts.Effect) (deed, remedy string) {
	verb := "changes "
	if e.Ends() {
		verb = "stops or closes a part of "
	} else if e.Target.IsFunc() && !e.IsAssignment() {
		verb = "changes what is kept by "
	}
	if e.Target.IsPackageVar() {
		return verb + "the package variable " + e.Target.Name, "pass each test's own value to the code that needs it"
	}
	return verb + e.Target.Name + ", which all tests share", "make one for each test, in SetupTest"
}

const ownData = "use a transaction that is rolled back, or a schema named after the test"

var fixedPhrases = map[facts.Kind][2]string{
	facts.RunSuite:       {"runs another suite, which may not be safe in parallel", "give that suite an entry function of its own"},
	facts.Signal:         {"sends a signal, which other tests may get too", "pass a channel or a context to the code under test instead"},
	facts.Listen:         {"listens on a port that may be fixed", `give a constant address that ends in ":0"`},
	facts.Dial:           {"connects to a fixed port", "start a server on port 0 for the suite"},
	facts.WriteFixedFile: {"changes a file at a fixed path", "use TempDir"},
	facts.WriteFile:      {"changes a file, but has no temporary directory of its own", "call TempDir in the test, or in SetupTest"},
	facts.EmptyTable:     {"empties a table, which all tests share", ownData},
	facts.DeleteRows:     {"deletes from a table, which all tests share", ownData},
	facts.UseDatabase:    {"uses a database, which other tests may use too", "if none does, call t.Parallel() in the entry function"},
}
