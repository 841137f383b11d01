package rewrite

import (
	"fmt"
	"go/ast"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

const defaultParallel = `

// The tests wait, so more of them may run at once than there are cores.
func init() { %sDefaultParallel(%d) }
`

// parallel makes the edits, besides its options, by which s becomes parallel.
func (r *rewriter) parallel(s *plan.Suite) {
	for _, t := range s.Shortcuts() {
		r.at(t).replace(t.Fun.(*ast.SelectorExpr).X.End(), t.End(), "")
	}
	for entry, n := range s.Slots {
		file := r.at(entry)
		file.insert(file.lineEnd(entry.End()), fmt.Sprintf(defaultParallel, file.qualifier(entry.End()), n))
	}
	for _, fn := range s.EntryFuncs() {
		if call := fn.T.Name() + ".Parallel()"; fn.PausesLast() {
			r.at(fn.Decl).append(fn.Decl.Body, call+" // last, so that the serial tests run with no other suite beside them")
		} else {
			r.at(fn.Decl).prepend(fn.Decl.Body, call)
		}
	}
	if directive := s.Directive(); directive != "" {
		r.at(s.Spec).annotate(s.Spec, directive)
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

// append makes stmt the last statement of block, on a line of its own.
func (f *File) append(block *ast.BlockStmt, stmt string) {
	end := f.lineEnd(block.List[len(block.List)-1].End())
	if strings.Contains(f.between(end, block.Rbrace+1), "\n") {
		f.insert(end, "\n"+stmt)
	} else {
		f.insert(block.Rbrace, "\n"+stmt+"\n")
	}
}
