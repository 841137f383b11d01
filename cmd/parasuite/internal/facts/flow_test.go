package facts_test

import (
	"go/ast"
	"slices"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// TestFlows lists the fields of the suite that each flow reaches from one test.
func TestFlows(t *testing.T) {
	const decls = `
		type box struct{ v any }
		func (b *box) keep(v any) { b.v = v }
		func (b *box) use(v any)  { fmt.Print(v) }
		type keeper interface{ keep(any); use(any) }
		type S struct { suite.Suite; a, b *box; k keeper; c chan any; dir string; n int; stop func() }
		func (s *S) wrap(v any) *box   { return &box{v} }
		func (s *S) set(first, _ *box) { s.a = first }
		func (s *S) TearDownTest()     { s.stop() }
		func (s *S) TestA() `
	// pointer follows &s.n, and related what TearDownTest uses.
	pointer := func(x *facts.Facts, events []*model.Event) *facts.Flow {
		i := slices.IndexFunc(events, func(e *model.Event) bool { return e.Op == model.Borrow })
		return x.PointerFlow([]ast.Node{events[i].Node}, model.Functions(events))
	}
	related := func(x *facts.Facts, events []*model.Event) *facts.Flow {
		i := slices.IndexFunc(events, func(e *model.Event) bool { return e.Scope.InTeardown() })
		return x.RelatedFlow(events[i:], model.Functions(events))
	}
	for _, c := range []struct {
		name       string
		flow       func(*facts.Facts, []*model.Event) *facts.Flow
		body, want string
	}{
		{"literal", pointer, "s.a = &box{&s.n}", "a"},
		{"in any order", pointer, "s.b = s.a; s.a = s.wrap(&s.n)", "a b"},
		{"another parameter", pointer, "s.set(nil, s.wrap(&s.n))", ""},
		{"channel", pointer, "s.c <- &s.n", "c"},
		{"kept by a method", pointer, "p := &s.n; s.a.keep(p); s.b.use(p)", "a"},
		{"kept through an interface", pointer, "s.k.keep(&s.n)", "k"},
		{"used through an interface", pointer, "s.k.use(&s.n)", ""},
		{"older name", pointer, "old := s.a; old.v = &s.n", "a"},
		{"a type that cannot hold one", pointer, "s.dir = fmt.Sprint(&s.n)", ""},
		{"results of one call", related, "s.a, s.stop = func() (*box, func()) { return nil, nil }()", "a stop"},
		{"parts of one statement", related, "s.a, s.stop = nil, os.Clearenv", "stop"},
		{"what a closure uses", related, "s.stop = func() { s.n++ }", "n stop"},
	} {
		t.Run(c.name, func(t *testing.T) {
			prog := source.Testify(t, decls+"{ "+c.body+" }").Program
			events := prog.Trace(prog.Suites[0])
			flow := c.flow(facts.New(prog), events)
			var got []string
			for _, field := range model.Fields(prog.Suites[0].Obj.Type()) {
				if flow.Holds(field) {
					got = append(got, field.Name())
				}
			}
			if got := strings.Join(got, " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
