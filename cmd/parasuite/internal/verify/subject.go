package verify

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A subject is a suite, as the tests of one package show it.
type subject struct {
	*plan.Suite
	family  *plan.Family
	program *model.Program

	methods  []string      // its tests; none unless this package runs it
	roots    []string      // the top-level tests that run it; none if reading cannot tell
	entry    *ast.FuncDecl // the first of those
	hasSlots bool          // the package calls DefaultParallel already

	// These are from the baseline.
	times map[string]time.Duration // by method
	total time.Duration

	// These are from the latest run in which no suite was beside another.
	timedMode plan.Mode
	timeAlone time.Duration
}

func (s *subject) isLeft() bool { return s.family.Left != nil }

func (s *subject) isBeside() bool { return len(s.EntryFuncs()) > 0 }

// overlaps reports whether the plan lets s run beside more than it did.
func (s *subject) overlaps() bool { return !s.isLeft() && s.Mode != plan.AsIs || s.isBeside() }

func (s *subject) changes() bool { return s.family.Moves() || s.overlaps() }

// stop takes back all that -parallel has planned for s.
func (s *subject) stop(why *plan.Reason) {
	if s.Mode != plan.AsIs || s.Untried != plan.AsIs {
		s.Why = why
	}
	s.Mode, s.Untried, s.Alone = plan.AsIs, plan.AsIs, why
}

func (s *subject) isSerial(method string) bool {
	return slices.Contains(s.Serial, method) || slices.ContainsFunc(s.Exceptions, func(e plan.Exception) bool { return e.Test == method })
}

// serialize makes a test serial. The comment in the source is the cause that why gives.
func (s *subject) serialize(method string, why *plan.Reason) {
	s.serializeFor(method, plan.CommentFor(method, why), why)
}

func (s *subject) serializeFor(method, comment string, why *plan.Reason) {
	if !s.isSerial(method) {
		s.Exceptions = append(slices.Clip(s.Exceptions), plan.Exception{Test: method, Comment: comment, Reason: why})
	}
}

// reason returns a reason that points at a method of s, or else at its type.
func (s *subject) reason(method, text, seen string) *plan.Reason {
	r := &plan.Reason{Pos: s.Obj.Pos(), Text: text, Suite: s.Suite, Seen: seen}
	if m := s.program.Method(s.Suite.Suite, method); m != nil {
		r.Pos = m.Obj.Pos()
	}
	return r
}

// owners returns the suites that a test belongs to. There may be several, since
// a test's name need not tell suites apart.
func owners(suites []*subject, test string) []*subject {
	under := filter(suites, func(s *subject) bool { return slices.Contains(s.roots, gotest.Root(test)) })
	return narrow(under, func(s *subject) bool { unit, _ := s.methodIn(test); return unit != "" })
}

// methodIn returns the method of s that is part of a test's name, and the name
// as far as that part. Both are "" if there is none.
func (s *subject) methodIn(test string) (unit, method string) {
	parts := strings.Split(test, "/")
	for i := 1; i < len(parts); i++ {
		// Go numbers a name that repeats.
		method, _, _ = strings.Cut(parts[i], "#")
		if _, found := slices.BinarySearch(s.methods, method); found {
			return strings.Join(parts[:i+1], "/"), method
		}
	}
	return "", ""
}

// isMethod reports whether t is a run of one of the methods of s.
func (s *subject) isMethod(t *gotest.Test) bool {
	unit, _ := s.methodIn(t.Name)
	return unit == t.Name && slices.Contains(s.roots, gotest.Root(t.Name))
}

// observe takes the times of s from the baseline. If reading has not found its
// top-level tests, it goes by the names of its methods.
func (s *subject) observe(baseline *gotest.Run) {
	known := len(s.roots) > 0
	s.times = map[string]time.Duration{}
	for _, t := range baseline.Tests {
		_, method := s.methodIn(t.Name)
		if root := gotest.Root(t.Name); !known && method != "" && !slices.Contains(s.roots, root) {
			s.roots = append(s.roots, root)
		}
		if s.isMethod(t) {
			s.times[method] += t.End.Sub(began(t))
		}
	}
	s.total = timeIn(baseline, s)
}

// subjects returns the suites by the directory of each package that declares,
// uses or runs them. It leaves out a package in which the plan can change nothing.
func subjects(ws *load.Workspace, families []*plan.Family, parallel bool) map[string][]*subject {
	byDir := map[string][]*subject{}
	for _, f := range families {
		for _, s := range f.Suites {
			for dir, sub := range (&subject{Suite: s, family: f, program: ws.Program}).byPackage(ws) {
				byDir[dir] = append(byDir[dir], sub)
			}
		}
	}
	withSlots := callersOfDefaultParallel(ws)
	for dir, suites := range byDir {
		for _, s := range suites {
			s.hasSlots = withSlots[dir]
		}
		if !slices.ContainsFunc(suites, func(s *subject) bool {
			return s.changes() || !s.isLeft() && s.Untried != plan.AsIs || parallel && s.Parallel && (!s.hasSlots || s.MayHold != nil)
		}) {
			delete(byDir, dir)
		}
	}
	return byDir
}

// callersOfDefaultParallel returns the directories of the packages that call it.
func callersOfDefaultParallel(ws *load.Workspace) map[string]bool {
	dirs := map[string]bool{}
	for _, pkg := range ws.Program.Packages {
		for id, obj := range pkg.Info.Uses {
			if id.Name == "DefaultParallel" && model.LibraryOf(obj) == model.Parasuite {
				dirs[dirOf(ws, id)] = true
			}
		}
	}
	return dirs
}

func dirOf(ws *load.Workspace, node ast.Node) string {
	return filepath.Dir(ws.Fset.File(node.Pos()).Name())
}

// byPackage returns a copy of s for each package that concerns it.
func (s *subject) byPackage(ws *load.Workspace) map[string]*subject {
	byDir := map[string]*subject{}
	in := func(node ast.Node) *subject {
		dir := dirOf(ws, node)
		if byDir[dir] == nil {
			byDir[dir] = new(*s)
		}
		return byDir[dir]
	}
	if s.Spec != nil {
		in(s.Spec)
	}
	for _, m := range ws.Program.Mentions(s.Suite.Suite) {
		if file := ws.File(m.Expr.Pos()); file != nil && file.Matched {
			in(m.Expr)
		}
	}
	runs := false
	for _, decl := range callers(ws.Program, s.Entries) {
		if !isTestFile(ws.Fset.File(decl.Pos()).Name()) {
			continue
		}
		sub := in(decl)
		sub.methods, runs = s.testNames(), true
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && strings.HasPrefix(fn.Name.Name, "Test") {
			sub.roots = append(sub.roots, fn.Name.Name)
			if sub.entry == nil && s.family.Left == nil && plan.WhyNotEditable(ws, fn.Pos()) == nil {
				sub.entry = fn
			}
		}
	}
	if !runs && len(s.Entries) > 0 {
		in(s.Entries[0].Call).methods = s.testNames() // for them to count as not checked
	}
	return byDir
}

// testNames returns the names of the tests of s, sorted.
func (s *subject) testNames() (names []string) {
	for _, m := range s.program.Tests(s.Suite.Suite) {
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
