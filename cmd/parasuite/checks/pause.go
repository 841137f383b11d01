package checks

import (
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// settlePauses corrects which tests of r pause. The trace has not seen the hooks of
// other packages, and an isolated test is alone in its process.
func (x *traces) settlePauses(r *model.Run) {
	oneByOne := map[*model.T]bool{} // its children, since it may hold a limit
	for _, t := range r.Tests {
		holds := slices.ContainsFunc(x.outlinedCalls(r, t), func(fn *types.Func) bool { return x.outlineOf(fn).Acquires })
		oneByOne[t] = holds || oneByOne[t.Parent]
		switch {
		case t.IsPlain() || t.Parent == nil:
		case oneByOne[t.Parent] || t.IsMethod() && x.isIsolated(r, t):
			t.ByOption, t.Pause = false, nil
		case !t.IsHolder() && (!t.IsMethod() || r.Options.Known && !slices.Contains(r.Options.Serial, t.Instance.Test)):
			t.ByOption = t.ByOption || x.pausesInSetup(r, t)
		}
	}
}

// pausesInSetup reports whether the first setup hook of t is another package's and
// calls Parallel, or is sure to call such a hook.
func (x *traces) pausesInSetup(r *model.Run, t *model.T) bool {
	name := "SetupSubTest"
	if t.IsMethod() {
		name = "SetupTest"
	}
	hook := x.prog.Method(r.Suite, name)
	if hook == nil {
		return false
	}
	return x.outlineOf(hook.Obj).Pauses || hook.Func != nil && t.Pause == nil && x.pauses(hook.Obj)
}

// isIsolated reports whether t may run only in the processes of isolated tests.
func (x *traces) isIsolated(r *model.Run, t *model.T) bool {
	opts := x.options[r]
	if method := t.Nearest((*model.T).IsMethod); method != nil {
		return opts.mayHave("Isolate") && !slices.Contains(opts.Serial, method.Instance.Test)
	}
	return opts.mayHave("Isolate") && len(opts.Serial) == 0
}

// outlastsParent reports whether t may still have to run when its parent's body has
// returned. A row that pauses by itself waits only for the other rows of its table.
func outlastsParent(t *model.T) bool { return t.ByOption || t.Pause != nil && !t.IsRow() }

// waitsForSubtests reports whether subtests of t may still have to run when its body has returned.
func waitsForSubtests(t *model.T) bool { return slices.ContainsFunc(t.Children, outlastsParent) }
