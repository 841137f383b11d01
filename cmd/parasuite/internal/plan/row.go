package plan

import (
	"go/ast"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// blameRow returns reason, or a better one if its cause lies in a SetupTest that
// a subtest calls, as the rows of a table often do. The cause is any of events
// that isCause accepts.
func blameRow(reason *Reason, events []*model.Event, isCause func(*model.Event) bool) *Reason {
	for _, e := range events {
		if e.Scope.Instance.Level != model.SubtestLevel || !isCause(e) {
			continue
		}
		for scope := range e.Scope.Outward() {
			if decl, ok := scope.Func.(*ast.FuncDecl); ok && scope.Kind == model.Helper && decl.Name.Name == "SetupTest" {
				return because(scope.Site.Pos(), "a subtest calls SetupTest here, but would no longer share its instance with its test; "+
					"remove the call, rename SetupTest and TearDownTest to SetupSubTest and TearDownSubTest, and put each test that needs them in s.Run")
			}
		}
	}
	return reason
}
