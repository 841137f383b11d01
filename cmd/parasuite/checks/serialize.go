package checks

import "github.com/parasuite/parasuite/cmd/parasuite/internal/model"

// howToSerialize says how to keep t from being parallel at e.
func howToSerialize(t *model.T, e *model.Event) string {
	switch body := e.Scope.Body(); {
	case t.Parent == nil:
		return "remove the call of Parallel from SetupSuite"
	case !t.IsMethod():
		return "keep the subtest sequential"
	case body.Kind == model.Hook && body.Instance == t.Instance:
		return "keep the tests sequential"
	case t.ByOption:
		return "list " + t.Instance.Test + " in Options.Serial"
	}
	return "remove the call of Parallel from " + t.Instance.Test
}
