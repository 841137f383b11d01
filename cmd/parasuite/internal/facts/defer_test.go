package facts_test

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// declared returns the function of prog that has the given name.
func declared(prog *model.Program, name string) *types.Func {
	return prog.Packages[0].Types.Scope().Lookup(name).(*types.Func)
}

func TestDeferral(t *testing.T) {
	const swallow = "func swallow() { recover() }\n"
	for _, c := range []struct{ name, want, body, decls string }{
		{"plain", "", "defer os.Clearenv()", ""},

		{"literal", "Recovers", "defer func() { recover() }()", ""},
		{"function", "Recovers", "defer swallow()", swallow},
		{"too deep to recover", "", "defer func() { swallow() }()", swallow},
		{"for its own panics", "", "defer func() { defer func() { recover() }() }()", ""},
		{"variable", "Recovers", "f := swallow; defer f()", swallow},
		{"variable of another shape", "", "f := os.Remove; defer f(``)", swallow + "var _ = swallow"},
		{"variable, where all that recovers is called", "", "f := os.Clearenv; defer f(); defer swallow()", swallow},
		{"result", "Recovers", "defer guard()()", "func guard() func() { return func() { recover() } }"},
		{"interface", "Recovers", "defer ender(g{}).end()", "type ender interface{ end() }; type g struct{}; func (g) end() { recover() }"},
		{"out of sight, by name", "Recovers", "var g struct{ Recover func() }; defer g.Recover()", ""},

		{"unlock", "Releases", "var mu sync.Mutex; defer mu.Unlock()", ""},
		{"own lock", "", "defer stop()", "var mu sync.Mutex; func stop() { mu.Lock(); mu.Unlock() }"},
		{"result of locking", "Releases", "end := begin(); defer end()", "var mu sync.Mutex; func begin() func() { mu.Lock(); return mu.Unlock }"},
		{"send", "Releases Signals", "c := make(chan int); defer func() { c <- 1 }()", ""},

		{"subtest", "NeedsLiveTest", "defer later(t)", "func later(t *testing.T) { t.Run(``, func(*testing.T) {}) }"},
		{"context of the test", "NeedsLiveTest UsesContext", "ctx := t.Context(); defer ctx.Err()", ""},
		{"made with it by a helper", "NeedsLiveTest", "cmd := start(t); defer cmd.Wait()", "func start(t *testing.T) *exec.Cmd { return exec.CommandContext(t.Context(), ``) }"},
		{"another context", "UsesContext", "ctx := context.Background(); defer ctx.Err()", ""},

		{"cleanup before", "", "t.Cleanup(nil); defer os.Clearenv()", ""},
		{"cleanup after", "PrecedesCleanup", "defer os.Clearenv(); t.TempDir()", ""},
		{"cleanup in the next turn", "PrecedesCleanup", "for range 2 { t.Cleanup(nil); defer os.Clearenv() }", ""},
		{"cleanup in another branch", "", "if t.Failed() { defer os.Clearenv(); return }; t.Cleanup(nil)", ""},
		{"cleanup through an interface", "PrecedesCleanup", "defer os.Clearenv(); mock(t)", "func mock(t interface{ Cleanup(func()) }) { t.Cleanup(nil) }"},
		{"another Cleanup", "", "defer os.Clearenv(); tidy(nil)", "func tidy(d interface{ Cleanup() }) { d.Cleanup() }"},
		{"cleanup by an older closure", "PrecedesCleanup", "add := func() { t.Cleanup(nil) }; defer os.Clearenv(); add()", ""},
		{"cleanup by a method value", "PrecedesCleanup", "add := t.Cleanup; defer os.Clearenv(); add(nil)", ""},
		{"cleanup out of sight", "PrecedesCleanup", "defer os.Clearenv(); mock(t)", "func mock(testing.TB)"},
		{"assertion", "", "defer os.Clearenv(); require.True(t, true)", ""},
		{"cleanup of a subtest", "", "defer os.Clearenv(); t.Run(``, func(t *testing.T) { t.Cleanup(nil) })", ""},
		{"cleanup from a subtest", "PrecedesCleanup", "defer os.Clearenv(); t.Run(``, func(*testing.T) { t.Cleanup(nil) })", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			prog := source.Testify(t, "func f(t *testing.T) { "+c.body+" }\n"+c.decls).Program
			fn := prog.Func(declared(prog, "f"))
			if got := describeDeferral(facts.New(prog).Deferrals(fn.Pkg, fn.Decl)[0]); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func describeDeferral(d facts.Deferral) string {
	answers := map[string]bool{
		"Recovers": d.Recovers(), "Releases": d.Releases(), "Signals": d.Signals(),
		"NeedsLiveTest": d.NeedsLiveTest(), "UsesContext": d.UsesContext(), "PrecedesCleanup": d.PrecedesCleanup(),
	}
	maps.DeleteFunc(answers, func(_ string, yes bool) bool { return !yes })
	return strings.Join(slices.Sorted(maps.Keys(answers)), " ")
}
