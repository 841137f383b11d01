package checks

import (
	"go/ast"
	"go/types"
	"regexp"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var neverRun = packageAnalyzer("neverrun", `report suites, methods and options that nothing runs

A suite runs only if a test function passes it to suite.Run. It then runs only
its Test methods, and takes its options only from a method named SuiteOptions.`, checkNeverRun)

func checkNeverRun(p *pass) {
	p.checkOtherKinds()
	p.checkForgottenSuites()
	for _, r := range p.runs {
		p.checkMisnamedOptions(r.Suite)
	}
}

// checkMisnamedOptions reports the unexported methods that return options, in a
// suite without the hook. The library refuses exported ones, but cannot see these.
func (p *pass) checkMisnamedOptions(s *model.Suite) {
	if p.prog.Method(s, "SuiteOptions") != nil {
		return
	}
	for sel := range types.NewMethodSet(types.NewPointer(s.Obj.Type())).Methods() {
		fn := sel.Obj().(*types.Func)
		if src := p.prog.Func(fn); src != nil && !fn.Exported() && returnsOptions(fn) {
			p.report(src.Decl.Name, nil, "%s ignores the options that %s returns: name the method SuiteOptions", s.Name(), fn.Name())
		}
	}
}

// otherKind matches the names that go test takes for a benchmark or a fuzz test.
var otherKind = regexp.MustCompile(`^(Benchmark|Fuzz)(\P{Ll}|$)`)

// checkOtherKinds reports Benchmark and Fuzz methods: go test finds only functions.
func (p *pass) checkOtherKinds() {
	called := p.usedMethodNames()
	for c := range p.root.Preorder((*ast.FuncDecl)(nil)) {
		decl := c.Node().(*ast.FuncDecl)
		kind := otherKind.FindStringSubmatch(decl.Name.Name)
		if kind != nil && !called[decl.Name.Name] && p.looksLikeTestMethod(decl, kind[1][:1]) {
			p.report(decl.Name, nil, "%s never runs, since a suite runs only Test methods: make it a function that takes a *testing.%s", decl.Name.Name, kind[1][:1])
		}
	}
}

// looksLikeTestMethod reports whether decl is a method of a suite that returns
// nothing, and takes at most the named type of package testing. Only a test
// file counts: other packages may call what other files declare.
func (p *pass) looksLikeTestMethod(decl *ast.FuncDecl, param string) bool {
	sig := p.signature(decl)
	if sig.Recv() == nil || sig.Results().Len() > 0 || !p.isInTestFile(decl.Pos()) {
		return false
	}
	s, params := p.prog.SuiteOf(sig.Recv().Type()), sig.Params()
	return s != nil && s.Library == model.Parasuite &&
		(params.Len() == 0 || params.Len() == 1 && model.IsNamed(params.At(0).Type(), "testing", param))
}

// usedMethodNames goes by name, since a call may be through an interface.
func (p *pass) usedMethodNames() map[string]bool {
	used := map[string]bool{}
	for _, sel := range p.TypesInfo.Selections {
		if sel.Kind() != types.FieldVal {
			used[sel.Obj().Name()] = true
		}
	}
	return used
}
