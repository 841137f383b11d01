package facts_test

import (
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
		func (b *box) keep(ctx context.Context) { b.v = ctx }
		func (b *box) use(ctx context.Context)  { _ = ctx.Err() }
		type S struct { suite.Suite; a, b *box; c chan any; dir string; n int; stop func() }
		func (s *S) wrap(v any) *box   { return &box{v} }
		func (s *S) set(first, _ *box) { s.a = first }
		func (s *S) TestA() `
	context, fixture := (*facts.Facts).ContextFlow, (*facts.Facts).FixtureFlow
	for _, c := range []struct {
		name       string
		flow       func(*facts.Facts, []*model.Event, []*model.Scope) *facts.Flow
		body, want string
	}{
		{"no source", context, "s.a = &box{context.Background()}", ""},
		{"literal", context, "s.a = &box{s.T().Context()}", "a"},
		{"in any order", context, "s.b = s.a; s.a = s.wrap(s.T().Context())", "a b"},
		{"another parameter", context, "s.set(nil, s.wrap(s.T().Context()))", ""},
		{"channel", context, "s.c <- s.T().Context()", "c"},
		{"kept by a method", context, "s.a.keep(s.T().Context()); s.b.use(s.T().Context())", "a"},
		{"older name", context, "old := s.a; old.v = s.T().Context()", "a"},
		{"a type that cannot hold one", context, "s.dir = fmt.Sprint(s.T().Context())", ""},
		{"directory", fixture, "s.dir = s.T().TempDir(); s.n = len(s.dir)", "dir"},
		{"results of one call", fixture, "s.a, s.stop = func() (*box, func()) { return nil, nil }(); s.T().Cleanup(s.stop)", "a stop"},
		{"parts of one statement", fixture, "s.a, s.stop = nil, os.Clearenv; s.T().Cleanup(s.stop)", "stop"},
	} {
		t.Run(c.name, func(t *testing.T) {
			prog := source.Testify(t, decls+"{ "+c.body+" }").Program
			events := prog.Trace(prog.Suites[0])
			flow := c.flow(facts.New(prog), events, model.Functions(events))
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
