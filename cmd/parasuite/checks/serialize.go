package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// howToSerialize says how to keep t from being parallel at e.
func howToSerialize(t *model.T, e *model.Event) string {
	switch body := e.Scope.Body(); {
	case t.Parent == nil:
		return "remove the call of Parallel from " + cmp.Or(t.Pause.Scope.Body().Name, "SetupSuite")
	case !t.IsMethod():
		return "keep the subtest sequential"
	case body.Kind == model.Hook && body.Instance == t.Instance:
		return "keep the tests sequential"
	case t.ByOption:
		return "list " + t.Instance.Test + " in Options.Serial"
	}
	return "remove the call of Parallel from " + t.Instance.Test
}

// howToRunAlone says how to keep all other tests of the process from running at e.
// Serial is not enough where the entry function is parallel.
func (p *pass) howToRunAlone(r *model.Run, e *model.Event) string {
	var steps []string
	if t := e.ParallelBelow(r.Tests[0]); t != nil {
		steps = append(steps, howToSerialize(t, e))
	}
	if entry := p.parallelEntry(r.Suite); entry != "" && !p.isIsolated(r, e.Test) {
		steps = append(steps, "remove the call of Parallel from "+entry)
	}
	return strings.Join(steps, " and ") + p.orIsolate(r, e)
}

// orIsolate offers a process of its own for the test of e. It returns "" if the
// suite cannot have that, or if parallel subtests would still share the process.
func (p *pass) orIsolate(r *model.Run, e *model.Event) string {
	opts, method := p.options[r], e.Test.Nearest((*model.T).IsMethod)
	isSerial := method != nil && slices.Contains(opts.Serial, method.Instance.Test)
	switch {
	case opts.mayHave("Ordered") || method != nil && e.ParallelBelow(method) != nil:
		return ""
	case isSerial && opts.has("Isolate"):
		return ", or take " + method.Instance.Test + " out of Options.Serial"
	case isSerial:
		return ", or set Options.Isolate and take " + method.Instance.Test + " out of Options.Serial"
	case opts.has("Isolate"):
		return ", or empty Options.Serial"
	}
	return ", or set Options.Isolate"
}
