package rewrite

import (
	"go/ast"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// parallel makes the edits, besides its options, by which s becomes parallel.
func (r *rewriter) parallel(s *plan.Suite) {
	for _, pause := range s.Pauses {
		r.at(pause.T).replace(pause.T.Fun.(*ast.SelectorExpr).X.End(), pause.T.End(), "")
	}
	for _, field := range s.PerTest {
		r.perTest(s, field)
	}
	for _, fn := range s.EntryFuncs() {
		r.at(fn.Decl).prepend(fn.Decl.Body, fn.T.Name()+".Parallel()")
	}
	if s.Directive != "" {
		r.at(s.Spec).annotate(s.Spec, s.Directive)
	}
}

// annotate makes comment the last line of the documentation of a top-level type.
func (f *File) annotate(spec *ast.TypeSpec, comment string) {
	start := spec.Pos()
	if decl := f.declOf(start).(*ast.GenDecl); !decl.Lparen.IsValid() {
		start = decl.Pos()
	}
	f.insert(start, comment+"\n")
}

// prepend makes stmt the first statement of block, on a line of its own.
func (f *File) prepend(block *ast.BlockStmt, stmt string) {
	start := f.lineEnd(block.Lbrace + 1)
	if strings.Contains(f.between(start, block.List[0].Pos()), "\n") {
		f.insert(start, "\n"+stmt)
	} else {
		f.insert(block.Lbrace+1, "\n"+stmt+"\n")
	}
}
