package verify

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A subject is a suite, as the tests of one package show it.
type subject struct {
	ladder
	name    string
	methods []string // its tests; none unless this package runs it
	roots   []string // the top-level tests that run it; none if reading cannot tell
}

// owners returns the suites that a test belongs to. There may be several, since
// a test's name need not tell suites apart.
func owners(suites []*subject, test string) []*subject {
	under := filter(suites, func(s *subject) bool { return slices.Contains(s.roots, gotest.Root(test)) })
	return narrow(under, func(s *subject) bool { return s.method(test) != "" })
}

// method returns the method of s that is part of a test's name, or "".
func (s *subject) method(test string) string {
	for _, part := range strings.Split(test, "/")[1:] {
		// Go numbers a name that repeats.
		if name, _, _ := strings.Cut(part, "#"); slices.Contains(s.methods, name) {
			return name
		}
	}
	return ""
}

// findRoots goes by the names of its methods, if nothing else is known of s.
func (s *subject) findRoots(run *gotest.Run) {
	if len(s.roots) > 0 {
		return
	}
	for _, t := range run.Tests {
		if root := gotest.Root(t.Name); s.method(t.Name) != "" && !slices.Contains(s.roots, root) {
			s.roots = append(s.roots, root)
		}
	}
}

// subjects returns the suites that the plan changes, by the directory of each
// package that declares, uses or runs them.
func subjects(ws *load.Workspace, families []*plan.Family) map[string][]*subject {
	byDir := map[string][]*subject{}
	for _, f := range families {
		for _, s := range f.Suites {
			if p := (planned{s, f, families, ws.Program}); p.level() > unchanged {
				for dir, sub := range p.subjects(ws) {
					byDir[dir] = append(byDir[dir], sub)
				}
			}
		}
	}
	return byDir
}

func (p planned) subjects(ws *load.Workspace) map[string]*subject {
	byDir := map[string]*subject{}
	in := func(node ast.Node) *subject {
		dir := filepath.Dir(ws.Fset.File(node.Pos()).Name())
		if byDir[dir] == nil {
			byDir[dir] = &subject{ladder: p, name: p.Name()}
		}
		return byDir[dir]
	}
	if p.Spec != nil {
		in(p.Spec)
	}
	for _, m := range ws.Program.Mentions(p.Suite.Suite) {
		if file := ws.File(m.Expr.Pos()); file != nil && file.Matched {
			in(m.Expr)
		}
	}
	runs := false
	for _, decl := range callers(ws.Program, p.Entries) {
		if !isTestFile(ws.Fset.File(decl.Pos()).Name()) {
			continue
		}
		s := in(decl)
		s.methods, runs = p.testNames(), true
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && strings.HasPrefix(fn.Name.Name, "Test") {
			s.roots = append(s.roots, fn.Name.Name)
		}
	}
	if !runs && len(p.Entries) > 0 {
		in(p.Entries[0].Call).methods = p.testNames() // for them to count as not checked
	}
	return byDir
}

func (p planned) testNames() (names []string) {
	for _, m := range p.program.Tests(p.Suite.Suite) {
		names = append(names, m.Obj.Name())
	}
	return names
}

// callers returns the declarations that lead to entries: those that hold them,
// those that use these, and so on. A suite's entries lead to its methods.
func callers(program *model.Program, entries []*model.Entry) (decls []ast.Decl) {
	var visit func(model.Mention)
	visitAll := func(entries []*model.Entry) {
		for _, e := range entries {
			visit(model.Mention{Pkg: e.Pkg, Stack: e.Stack})
		}
	}
	visit = func(m model.Mention) {
		if slices.Contains(decls, m.Decl()) {
			return
		}
		decls = append(decls, m.Decl())
		if fn, ok := m.Decl().(*ast.FuncDecl); ok {
			for _, ref := range program.References(&model.Func{Decl: fn, Pkg: m.Pkg}) {
				visit(ref)
			}
			if fn.Recv != nil {
				if outer := program.SuiteOf(m.Pkg.Info.TypeOf(fn.Recv.List[0].Type)); outer != nil {
					visitAll(outer.Entries)
				}
			}
		}
	}
	visitAll(entries)
	return decls
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

func filter[E any](list []E, keep func(E) bool) []E {
	return slices.DeleteFunc(slices.Clone(list), func(e E) bool { return !keep(e) })
}

// narrow is filter, unless that would keep nothing.
func narrow[E any](list []E, keep func(E) bool) []E {
	if kept := filter(list, keep); len(kept) > 0 {
		return kept
	}
	return list
}
