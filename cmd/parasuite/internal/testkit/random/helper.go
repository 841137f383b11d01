package random

// helperCalls are the rules that call what this file declares.
var helperCalls = []rule{
	{0, "$helper()"},
	{0, "$helper()"},
	{0, "$helper()\n$helper2()"},
	{0, "$call"},
	{0, "$around(func() {\n<same>})"},
	{cleanup, "$atEnd(func() {\n<late>})"},
	{subtest, "$sub(\"s#\", func() {\n<subtest>})"},
}

// takers are helpers that are given a function, by kind.
var takers = []struct{ kind, params, body string }{
	{"around", "f func()", "f()"},
	{"atEnd", "f func()", "s.T().Cleanup(f)"},
	{"sub", "name string, f func()", "s.Run(name, f)"},
}

func (f *file) declareHelpers(s *structType) {
	for range pick(f.generator, []int{0, 0, 1, 1, 2, 4}) {
		f.declareMethod(s)
	}
	if f.percent(10) {
		f.declareRecursion(s)
	}
	if taker := pick(f.generator, takers); f.percent(20) {
		name := taker.kind + f.number()
		decl := text("func (s *%s) %s(%s) {\n", s.name, name, taker.params).named(name)
		f.declare(decl.nest(f.statements(f.inside(s, 0))...).write(taker.body + "\n}"))
		s.members = append(s.members, variable{kind: taker.kind, text: "$s." + name})
	}
}

// helperRights returns the rights that a helper needs of its callers.
func (f *file) helperRights() rights {
	return pick(f.generator, []rights{0, 0, useT | callStored, useT | cleanup | callStored, inTest &^ f.denied &^ deferral})
}

func (f *file) declareMethod(s *structType) {
	name, needs := "help"+f.number(), f.helperRights()
	decl := text("func (s *%s) %s() {\n", s.name, name).named(name)
	f.declare(decl.nest(f.statements(f.inside(s, needs|deferral))...).write("}"))
	s.members = append(s.members, variable{"helper", "$s." + name, needs})
	if needs == 0 {
		s.members = append(s.members, variable{kind: "plain", text: "$s." + name})
	}
}

func (f *file) declareRecursion(s *structType) {
	name, needs := "recurse"+f.number(), f.helperRights()
	decl := text("func (s *%s) %s(n int) {\nif n == 0 {\nreturn\n}\n", s.name, name).named(name)
	decl.nest(f.statements(f.inside(s, needs|deferral))...).write("s." + name + "(n - 1)\n")
	f.declare(decl.nest(f.statements(f.inside(s, needs|deferral))...).write("}"))
	s.members = append(s.members, variable{"call", "$s." + name + "(2)", needs})
}

// declareFunction declares a helper that is given the suite, which nothing may embed.
func (f *file) declareFunction(s *structType) {
	name, needs := "use"+f.number()+"_§", f.helperRights()
	decl := text("func %s(s *%s) {\n", name, s.name).named(name)
	f.declare(decl.nest(f.statements(f.inside(s, needs|deferral))...).write("}"))
	s.members = append(s.members, variable{"call", name + "($s)", needs})
}
