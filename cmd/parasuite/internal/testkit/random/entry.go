package random

import (
	"fmt"
	"slices"
	"strings"
)

// runs are the ways in which an entry function runs a suite. NEW makes a value of
// type TYPE, and subject is one that the function has made already.
var runs = []struct {
	weight int
	text   string
}{
	{110, "suite.Run(t, NEW)"},
	{50, "suite.Run(t, subject)"},
	{10, `t.Run("run", func(t *testing.T) { suite.Run(t, subject) })`},
	{10, "for range 2 {\nt.Run(\"run\", func(t *testing.T) { suite.Run(t, NEW) })\n}"},
	{2, "suite.Run(t, NEW)\nsuite.Run(t, NEW)"},
	{1, "suite.Run(t, subject)\nsuite.Run(t, subject)"},
	{1, "for range 2 {\nt.Run(\"run\", func(t *testing.T) { suite.Run(t, subject) })\n}"},
	{1, "{\nrun := func(t *testing.T) { suite.Run(t, subject) }\nt.Run(\"a\", run)\nt.Run(\"b\", run)\n}"},
	{1, "for _, v := range []*TYPE{subject, subject} {\nt.Run(\"run\", func(t *testing.T) { suite.Run(t, v) })\n}"},
	{2, "for _, v := range []*TYPE{subject, NEW} {\nt.Run(\"run\", func(t *testing.T) { suite.Run(t, v) })\n}"},
	{1, "{\nholder := struct{ v *TYPE }{subject}\nsuite.Run(t, holder.v)\n}"},
	{1, "{\nget := func() *TYPE { return subject }\nsuite.Run(t, get())\n}"},
}

func (f *file) declareEntry(suites []*structType) {
	decl := text("func TestCase§(t *testing.T) {\n").keep()
	f.declare(decl)
	if f.denied&setenv != 0 {
		decl.nest(text("t.Parallel()"))
	}
	p := f.declareLocals(decl, f.insideEntry())
	decl.nest(text("subject := %s", f.newValue(suites[0], p)).named("subject"))
	if f.percent(8) {
		p = p.with(fields(suites[0])...)
	}
	if f.entryDefers || f.percent(30) {
		decl.nest(f.entryStatements(p)...)
	}
	decl.nest(f.aroundRuns(f.runAll(suites, p), p)...).write("}")
}

func (f *file) insideEntry() place {
	p := place{may: inEntry | panics | cleanup | callStored, suite: "subject", t: "t", depth: 1, variables: f.globals}
	if f.entryDefers {
		p.may |= deferral
	}
	return p
}

// aroundRuns adds, now and then, what the entry function goes on to do.
func (f *file) aroundRuns(runs []*node, p place) []*node {
	switch {
	case f.percent(6):
		return append(runs, f.entryStatements(p)...)
	case f.percent(2):
		closure := text("afterwards := func() {\n").nest(f.statements(p)...).write("}").named("afterwards")
		return slices.Concat([]*node{closure}, runs, []*node{text("afterwards()")})
	}
	return runs
}

// newValue returns a literal of s, or the call of a function that makes one.
func (f *file) newValue(s *structType, p place) string {
	if f.percent(93) {
		return f.literal(s, p)
	}
	inside := place{suite: "s", depth: maxDepth, variables: slices.Concat(f.globals, fields(s))}
	decl := text("func newSuite§() *%s {\ns := %s\n", s.name, f.literal(s, inside)).named("newSuite§")
	if n := f.choose(f.writes, inside); n != nil {
		decl.nest(n)
	}
	f.declare(decl.write("return s\n}"))
	return "newSuite§()"
}

func (f *file) declareLocals(decl *node, p place) place {
	for _, kind := range f.kinds {
		if f.entryDefers || f.percent(30) {
			name := "v" + f.number()
			decl.nest(text("var %s %s\n_ = &%[1]s", name, types[kind]).named(name))
			p = p.with(variable{kind: kind, text: name})
		}
	}
	return p
}

// entryStatements includes, if the function is to defer, a defer and perhaps a cleanup.
func (f *file) entryStatements(p place) []*node {
	list := f.statements(p)
	if f.entryDefers {
		list = append(list, f.choose(rulesThatNeed(deferral), p))
	}
	if f.entryDefers && f.percent(30) {
		list = append(list, f.choose(rulesThatNeed(cleanup), p))
	}
	f.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

func rulesThatNeed(right rights) []rule {
	return slices.DeleteFunc(slices.Concat(writes, controls), func(r rule) bool { return r.needs&right == 0 })
}

func (f *file) run(s *structType, p place) *node {
	var forms []string
	for _, run := range runs {
		for range run.weight {
			forms = append(forms, run.text)
		}
	}
	return text("%s", strings.NewReplacer("NEW", f.literal(s, p), "TYPE", s.name).Replace(pick(f.generator, forms)))
}

// runAll runs one suite, or two.
func (f *file) runAll(suites []*structType, p place) (list []*node) {
	if len(suites) == 1 {
		return []*node{f.run(suites[0], p).keep()}
	}
	form, values := "suite.Run(t, %s)", []string{"subject", f.literal(suites[1], p)}
	if f.percent(85) {
		form = `t.Run("run", func(t *testing.T) { suite.Run(t, %s) })`
	}
	if base := suites[0].base; base.isShared {
		list = append(list, text("shared := %s", pick(f.generator, []string{f.literal(base, p), f.literal(base, p), "subject." + base.name})).named("shared"))
		for i, s := range suites {
			values[i] = fmt.Sprintf("&%s{%s: shared}", s.name, base.name)
			if f.percent(70) {
				values[i] = fmt.Sprintf("&%s{shared}", s.name)
			}
		}
	}
	return append(list, text(form, values[0]), text(form, values[1]))
}

// literal returns a new value of s, with its bases and perhaps some of its fields.
func (f *file) literal(s *structType, p place) string {
	var elements []string
	own := fields(s)
	if s.base != nil {
		own = own[len(fields(s.base)):]
		if base := f.literal(s.base, p); s.byPointer {
			elements = append(elements, s.base.name+": "+base)
		} else if strings.Contains(base, ":") {
			elements = append(elements, s.base.name+": "+base[1:])
		}
	}
	for _, field := range own {
		name, direct := strings.CutPrefix(field.text, "$s.")
		if direct && f.percent(5) {
			if value := f.choose(initial[field.kind], place{variables: locals(p)}); value != nil {
				elements = append(elements, name+": "+value.String())
			}
		}
	}
	return "&" + s.name + "{" + strings.Join(elements, ", ") + "}"
}

func locals(p place) (found []variable) {
	for _, v := range p.variables {
		if !strings.Contains(v.text, "$s") {
			found = append(found, v)
		}
	}
	return found
}

// initial gives values for the fields of a literal.
var initial = map[string][]rule{
	"int":     {{0, "#"}},
	"intptr":  {{0, "&$int"}, {0, "new(int)"}},
	"cell":    {{0, "cell§{n: #}"}},
	"ptr":     {{0, "&$cell"}, {0, "$ptr"}, {0, "new(cell§)"}},
	"adder":   {{0, "&$cell"}},
	"service": {{0, "newService§(&$cell)"}, {0, "$service"}},
	"list":    {{0, "[]int{#}"}, {0, "make([]int, 0, 4)"}},
	"map":     {{0, "map[int]int{}"}, {0, "$map"}},
	"chan":    {{0, "make(chan int, 2)"}},
	"func":    {{0, "$func"}},
	"ctx":     {{0, "context.Background()"}, {0, "$ctx"}},
}
