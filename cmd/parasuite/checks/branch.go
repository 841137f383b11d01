package checks

import "github.com/parasuite/parasuite/cmd/parasuite/internal/model"

// isSelective reports whether e is in a branch of a helper or of a test's hook.
// Many tests run such code, and the branch may pick out those it is safe for.
func isSelective(e *model.Event) bool {
	shared := e.Helper()
	if body := e.Scope.Body(); body.Kind == model.Hook && body.Instance.Level != model.SuiteLevel {
		shared = body
	}
	return shared != nil && e.Block != shared.Entered.Block
}
