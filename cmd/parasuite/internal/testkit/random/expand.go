package random

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A generator makes one case.
type generator struct {
	*rand.Rand
	last   int    // the last number used for # or in a name
	denied rights // nowhere in this case
	length int    // the most statements in a function

	// A case uses only some of the rules, so that each has its effect often.
	controls, writes []rule
}

func newGenerator(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.denied = pick(g, []rights{panics, askFailed}) | pick(g, []rights{0, 0, 0, 0, 0, 0, 0, setenv})
	g.length = 2 + g.IntN(3)
	for range 1 + g.IntN(6) {
		g.controls = append(g.controls, pick(g, controls))
	}
	if g.percent(1) {
		g.controls = append(g.controls, alias)
	}
	g.writes = slices.DeleteFunc(slices.Clone(writes), func(rule) bool { return g.percent(40) })
	return g
}

// A place is where statements go.
type place struct {
	may       rights
	depth     int
	onlyReads bool
	bias      []rule // most statements here are of these
	suite, t  string // how the suite and its T are written here; "" if they are out of reach
	variables []variable
}

// A variable is an operand of one of the kinds in [types], or something that
// [helperCalls] use.
type variable struct {
	kind, text string // $s in text stands for the suite
	needs      rights
}

const maxDepth = 3

func (p place) with(variables ...variable) place {
	p.variables = slices.Concat(p.variables, variables)
	return p
}

func (g *generator) number() string {
	g.last++
	return strconv.Itoa(g.last)
}

func (g *generator) percent(n int) bool { return g.IntN(100) < n }

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

// statements returns a few statements, which often end with a read.
func (g *generator) statements(p place) (list []*node) {
	tables := g.tables(p)
	for range 1 + g.IntN(max(2, g.length-p.depth)) {
		if n := g.choose(pick(g, tables), p); n != nil {
			list = append(list, n)
			p.may &^= n.uses & pause
		}
	}
	if n := g.choose(reads, p); n != nil && p.bias == nil && g.percent(40) {
		list = append(list, n)
	}
	return list
}

// tables returns the tables of rules for a statement, each as often as it is likely.
func (g *generator) tables(p place) [][]rule {
	tables := slices.Repeat([][]rule{reads, g.writes}, 3)
	if p.onlyReads {
		tables = slices.Repeat([][]rule{reads}, 6)
	}
	if p.bias != nil {
		tables = append(tables, slices.Repeat([][]rule{p.bias}, 8)...)
	}
	if p.depth < maxDepth {
		tables = append(tables, g.controls, g.controls, g.controls, helperCalls, helperCalls)
	}
	return tables
}

// choose expands one of the rules that apply at p, or returns nil if none does.
func (g *generator) choose(rules []rule, p place) *node {
	for _, i := range g.Perm(len(rules)) {
		if n := g.expand(rules[i], p); n != nil {
			return n
		}
	}
	return nil
}

var hole = regexp.MustCompile(`\$:?[a-zA-Z]+2?|<[a-z]+>|#|@\(`)

// An expansion fills the holes of one rule.
type expansion struct {
	*generator
	place
	node   *node
	chosen map[string]string // by hole
	local  []variable
}

// expand returns nil if r does not apply at p.
func (g *generator) expand(r rule, p place) *node {
	e := &expansion{generator: g, place: p, node: &node{uses: r.needs}, chosen: map[string]string{}}
	holes := hole.FindAllString(r.text, -1)
	if !e.allows(r.needs) || slices.ContainsFunc(holes, func(h string) bool { return h[0] == '$' && e.operand(h) == "" }) {
		return nil
	}
	for i, text := range hole.Split(r.text, -1) {
		e.node.write(text)
		if i < len(holes) {
			e.fill(holes[i])
		}
	}
	return e.node
}

func (e *expansion) allows(needs rights) bool { return needs&^((e.may|setenv)&^e.denied) == 0 }

func (e *expansion) fill(hole string) {
	switch name := strings.Trim(hole, "<>"); {
	case hole == "#":
		e.node.write(e.number())
	case hole == "@(":
		e.node.write(fmt.Sprintf(`fmt.Println("saw %s:", `, e.number()))
	case hole[0] == '$':
		e.node.write(e.operand(hole))
	case expressions[name] != nil:
		e.node.write(e.choose(expressions[name], e.place).String())
	default:
		e.nest(name)
	}
}

// nest adds the statements of one of [bodies].
func (e *expansion) nest(name string) {
	p := e.place
	p.may = p.may&bodies[name].keep | bodies[name].gain
	p.depth, p.bias = p.depth+1, nil
	switch name {
	case "rest":
		p = p.with(e.local...)
	case "alias":
		p.suite = e.local[0].text
	}
	list := e.statements(p)
	e.node.nest(list...)
	for _, n := range list {
		e.node.uses |= n.uses
	}
	e.node.scoped = e.node.scoped || len(e.local) > 0 || p.may&^e.may != 0 && name != "subtest"
}

// operand returns what a hole that starts with $ stands for, or "" if nothing fits.
func (e *expansion) operand(hole string) string {
	if e.chosen[hole] == "" {
		text := e.newOperand(hole)
		if e.suite == "" && strings.Contains(text, "$s") {
			return ""
		}
		e.chosen[hole] = strings.ReplaceAll(text, "$s", e.suite)
	}
	return e.chosen[hole]
}

func (e *expansion) newOperand(hole string) string {
	switch kind := strings.Trim(hole, "$:2"); {
	case hole == "$s":
		return hole
	case hole == "$T":
		return e.t
	case hole[1] == ':':
		e.local = append(e.local, variable{kind: kind, text: "v" + e.number()})
		return e.local[0].text
	default:
		fit := slices.DeleteFunc(slices.Clone(e.variables), func(v variable) bool { return v.kind != kind || !e.allows(v.needs) })
		if len(fit) == 0 {
			return ""
		}
		return pick(e.generator, fit).text
	}
}
