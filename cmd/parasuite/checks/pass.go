package checks

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A pass is one check at work on one package.
type pass struct {
	*analysis.Pass
	*traces
	check string // its name
	root  inspector.Cursor
	found []analysis.Diagnostic

	decls    []inspector.Cursor // the top-level declarations by position, once they are needed
	untraced map[token.Pos]bool // the result of untracedFields, once it is needed

	ignored   map[*ast.File]map[int][]string // the results of ignoreComments so far
	testFuncs map[*model.Suite]testFunc      // those of testFuncOf
}

// A fix is the edits that settle a finding. It is nil if none is sure to be right.
type fix *analysis.SuggestedFix

func newFix(title string, edits ...analysis.TextEdit) fix {
	return &analysis.SuggestedFix{Message: title, TextEdits: edits}
}

func replace(node ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}

func (p *pass) report(node ast.Node, fix fix, format string, args ...any) {
	d := analysis.Diagnostic{Pos: node.Pos(), End: node.End(), Message: fmt.Sprintf(format, args...)}
	if fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*fix}
	}
	p.found = append(p.found, d)
}

// blame reports node, which belongs to e. If a helper holds it, the finding
// goes to the call of the helper, whose other callers may be in the right.
func (p *pass) blame(e *model.Event, node ast.Node, fix fix, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if site := e.Site(); site != e.Node {
		at := p.Fset.Position(node.Pos())
		message += fmt.Sprintf(" (%s:%d, reached through %s)", filepath.Base(at.Filename), at.Line, calleeText(site))
		node = site
	}
	p.report(node, fix, "%s", message)
}

// flush hands over the first finding at each position: a trace repeats hooks
// and helpers, and suites share bases. Its fix must suit all of them. It
// leaves out those that a comment silences.
func (p *pass) flush() {
	unfixed := map[token.Pos]bool{}
	for _, d := range p.found {
		unfixed[d.Pos] = unfixed[d.Pos] || d.SuggestedFixes == nil
	}
	slices.SortStableFunc(p.found, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	for _, d := range slices.CompactFunc(p.found, func(a, b analysis.Diagnostic) bool { return a.Pos == b.Pos }) {
		if unfixed[d.Pos] {
			d.SuggestedFixes = nil
		}
		switch ignored := p.ignoredChecks(d.Pos); {
		case slices.Contains(ignored, p.check):
			continue
		case len(ignored) > 0:
			d.Message += fmt.Sprintf(" (to ignore this, name the check: //parasuite:ignore %s)", p.check)
		}
		p.Report(d)
	}
}

// calleeText returns the text of the function that node calls or is.
func calleeText(node ast.Node) string {
	switch node := node.(type) {
	case *ast.CallExpr:
		return types.ExprString(node.Fun)
	case *ast.DeferStmt:
		return calleeText(node.Call)
	case *ast.GoStmt:
		return calleeText(node.Call)
	}
	return types.ExprString(node.(ast.Expr))
}
