package random

import (
	"maps"
	"path"
	"slices"
)

// New returns the case of a seed.
func New(seed uint64) Case {
	f := &file{generator: newGenerator(seed), root: text("package m\n\nimport (\n")}
	f.entryDefers, f.fewHooks, f.hasStats = f.percent(20), f.percent(20), f.percent(5)
	f.teardownEnds = f.percent(30)
	for _, pkg := range []string{"bytes", "context", "fmt", "io", "os", "sync", "sync/atomic", "testing"} {
		f.root.nest(text("%q", pkg).named(path.Base(pkg) + "."))
	}
	f.root.write("\n\"github.com/stretchr/testify/suite\"\n)\n")
	f.declareAll()
	return Case{root: f.root}
}

// A file is a case in the making.
type file struct {
	*generator
	root         *node
	entryDefers  bool
	fewHooks     bool // none of tests or subtests
	hasStats     bool
	teardownEnds bool     // TearDownTest may end its test
	kinds        []string // of the fields
	globals      []variable
}

// A structType is a suite or a base.
type structType struct {
	name      string
	base      *structType
	byPointer bool             // it embeds its base so
	isShared  bool             // two suites run on one value of this base
	members   []variable       // its fields and helpers, and those of its base
	hooks     map[string]*node // those of its base too
}

func (f *file) declare(n *node) { f.root.write("\n").nest(n) }

func (f *file) declareAll() {
	f.kinds = pick(f.generator, themes)
	if f.percent(40) {
		f.kinds = slices.Concat(f.kinds, pick(f.generator, themes))
	}
	if f.percent(10) {
		kind := pick(f.generator, f.kinds)
		f.globals = []variable{{kind: kind, text: "global§"}}
		f.declare(text("var global§ %s", types[kind]).named("global§"))
	}
	f.declareEntry(f.declareSuites())
	for _, name := range slices.Sorted(maps.Keys(support)) {
		f.declare(text("%s", support[name]).named(name))
	}
}

// declareSuites returns one suite, or two on one base.
func (f *file) declareSuites() []*structType {
	var base *structType
	kinds := f.kinds
	for _, name := range []string{"Root§", "Base§"}[:pick(f.generator, []int{0, 0, 0, 0, 0, 0, 1, 1, 1, 2})] {
		n := min(f.IntN(len(kinds)+2), len(kinds))
		base, kinds = f.declareType(name, base, kinds[:n]), kinds[n:]
		f.declareTests(base, pick(f.generator, []int{0, 0, 0, 1}))
	}
	if base == nil || !f.fewHooks && f.percent(80) {
		return []*structType{f.declareSuite("Suite§", base, kinds)}
	}
	if base.isShared = len(fields(base)) > 0 && f.percent(50); base.isShared {
		kinds = nil
	}
	return []*structType{f.declareSuite("Suite§", base, kinds), f.declareSuite("Other§", base, kinds)}
}

func (f *file) declareSuite(name string, base *structType, kinds []string) *structType {
	s := f.declareType(name, base, kinds)
	if f.percent(25) {
		f.declareFunction(s)
	}
	f.declareTests(s, 1+f.IntN(3))
	return s
}

func (f *file) declareType(name string, base *structType, kinds []string) *structType {
	s := &structType{name: name, base: base, hooks: map[string]*node{}}
	decl := text("type %s struct {\n%s\n", name, f.embed(s)).named(name)
	f.declare(decl)
	for _, kind := range kinds {
		decl.nest(f.field(s, kind))
	}
	decl.write("}")
	f.declareHelpers(s)
	f.declareHooks(s)
	return s
}

// embed gives s all that its base has, and returns the type that it embeds.
func (f *file) embed(s *structType) string {
	if s.base == nil {
		return "suite.Suite"
	}
	s.members, s.hooks = slices.Clone(s.base.members), maps.Clone(s.base.hooks)
	if s.byPointer = s.base.isShared || f.percent(30); s.byPointer {
		return "*" + s.base.name
	}
	return s.base.name
}

func (f *file) declareTests(s *structType, n int) {
	// A test that writes gives migrate a reason to share a field, or to leave a
	// shared base, which would hide any other reason that it has missed.
	onlyRead := f.percent(20) || s.base != nil && s.base.isShared && f.percent(85)
	for range n {
		// The letter parts the order of running from that of the source.
		decl := text("func (s *%s) Test%c%s() {\n", s.name, 'A'+f.IntN(26), f.number())
		p := f.inside(s, inTest|pause)
		p.onlyReads = onlyRead
		f.perhaps(50, decl, tidying, p)
		decl.nest(f.statements(p)...)
		f.perhaps(10, decl, failures, p)
		f.declare(decl.write("}"))
	}
}

// perhaps adds one of rules to decl, in so many cases of a hundred.
func (f *file) perhaps(percent int, decl *node, rules []rule, p place) {
	if n := f.choose(rules, p); n != nil && f.percent(percent) {
		decl.nest(n)
	}
}

// inside returns the place of statements in a method of s.
func (f *file) inside(s *structType, may rights) place {
	return place{may: may, suite: "s", t: "$s.T()", variables: slices.Concat(f.globals, s.members)}
}

// field returns a new field of s, which code may also reach through a method.
func (f *file) field(s *structType, kind string) *node {
	name := kind + f.number()
	s.members = append(s.members, variable{kind: kind, text: "$s." + name})
	if f.percent(8) {
		f.declare(text("func (s *%s) ref%s() *%s { return &s.%[2]s }", s.name, name, types[kind]).named("ref" + name))
		s.members = append(s.members, variable{kind: kind, text: "(*$s.ref" + name + "())"})
	}
	return text("%s %s", name, types[kind]).named(name)
}

func fields(s *structType) []variable {
	return slices.DeleteFunc(slices.Clone(s.members), func(v variable) bool { return types[v.kind] == "" })
}
