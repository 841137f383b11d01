package sharing

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// A binary is the tests of one package and its external tests. No other test can
// change their memory.
type binary struct {
	index    *reach.Index
	packages []*model.Package
	main     []*reach.Func // TestMain, if there is one
	tests    []*reach.Func

	riskyStartup *reach.Route

	// These are worked out on first use.
	graph    *reach.Graph
	parallel reach.Routes
	anyone   *Finding // a change that any suite may notice
	changed  map[reach.Target]*Finding
}

func (r *Reader) binaryOf(of *model.Package) *binary {
	pathOf := func(pkg *model.Package) string { return strings.TrimSuffix(pkg.Types.Path(), "_test") }
	if r.binaries[pathOf(of)] == nil {
		b := &binary{index: r.index, changed: map[reach.Target]*Finding{}}
		for _, pkg := range r.prog.Packages {
			if pathOf(pkg) == pathOf(of) {
				b.add(pkg)
			}
		}
		r.binaries[pathOf(of)], b.riskyStartup = b, b.findRiskyStartup()
	}
	return r.binaries[pathOf(of)]
}

func (b *binary) add(pkg *model.Package) {
	b.packages = append(b.packages, pkg)
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Recv != nil || decl.Body == nil || !model.IsTestName(decl.Name.Name) {
				continue
			}
			if fn := b.index.Func(pkg.Info.Defs[decl.Name]); fn.Name == "TestMain" {
				b.main = append(b.main, fn)
			} else {
				b.tests = append(b.tests, fn)
			}
		}
	}
}

// findRiskyStartup returns a deed before TestMain that must not be repeated, or nil.
func (b *binary) findRiskyStartup() *reach.Route {
	startup := b.index.Startup(b.packages...)
	graph := b.index.Graph(startup, reach.Unsure)
	to := func(match func(*reach.Deed) bool) reach.Routes { return graph.Routes(graph.Deeds(match), reach.Unsure) }
	risky := to(func(d *reach.Deed) bool { return isRisky(d) || d.Kind == reach.Database })
	return cmp.Or(risky.First(startup), unless(to(ofKind(reach.WriteFile)), to(ofKind(reach.MakeTemp))).First(startup))
}

// disturbs returns a change by one of the tests that the code with the given deeds may notice.
//
// A suite whose entry function is parallel runs after all the sequential tests,
// and beside all the parallel ones. So a change counts unless a sequential test
// makes it, and makes another one late, which is taken to undo it.
func (b *binary) disturbs(uses []*reach.Deed) *Finding {
	graph := b.allTests()
	finding := b.anyone
	for _, use := range uses {
		if _, known := b.changed[use.Target]; !known {
			b.changed[use.Target] = b.lasting(graph.DeedsOn(use.Target, (*reach.Deed).Changes), "the suite uses")
		}
		finding = cmp.Or(finding, b.changed[use.Target])
	}
	return finding
}

// changedBy returns a change that one of the entry functions or its suites makes, and that
// the code with the given deeds may notice. Even one that is undone later counts.
func (b *binary) changedBy(entries []*reach.Func, uses []*reach.Deed) *reach.Route {
	graph := b.allTests()
	changes := graph.Deeds(b.hasUnseenUsers)
	for _, target := range targetsOf(uses) {
		changes = append(changes, graph.DeedsOn(target, (*reach.Deed).Changes)...)
	}
	return graph.Routes(changes, reach.Unsure).First(entries)
}

// lookedAt returns a look at target by a test of the binary that has not set it first.
// The deeds in own do not count.
func (b *binary) lookedAt(target reach.Target, own []*reach.Deed) *reach.Route {
	graph := b.allTests()
	others := func(match func(*reach.Deed) bool) []*reach.Deed {
		return graph.DeedsOn(target, func(d *reach.Deed) bool { return match(d) && !slices.Contains(own, d) })
	}
	looks, sets := graph.Routes(others(isLook), reach.Deep), graph.Routes(others(assigns), reach.Unsure|reach.Late)
	for _, test := range b.tests {
		if look := looks[test]; look != nil && (sets[test] == nil || look.Pos < sets[test].Pos) {
			return look
		}
	}
	return nil
}

// allTests returns the graph of all the tests.
func (b *binary) allTests() *reach.Graph {
	if b.graph == nil {
		b.read()
	}
	return b.graph
}

func (b *binary) read() {
	b.graph = b.index.Graph(b.tests, reach.Unsure)
	b.parallel = b.graph.Routes(b.graph.Deeds(ofKind(reach.Pause)), reach.Nested)
	for _, target := range targetsOf(b.graph.Deeds(b.hasUnseenUsers)) {
		if b.anyone = b.lasting(b.graph.DeedsOn(target, b.hasUnseenUsers), "any code may notice"); b.anyone != nil {
			break
		}
	}
	// A paused test has a goroutine too.
	counts := b.graph.Deeds(func(d *reach.Deed) bool { return d.Target.Name == "runtime.NumGoroutine" })
	if route := b.graph.Routes(counts, reach.Unsure).First(b.tests); route != nil && b.anyone == nil {
		b.anyone = &Finding{route.Deed.Pos(), route.From.Name + " counts goroutines, and would see the suite's", "do that once, in TestMain"}
	}
}

// hasUnseenUsers reports whether code may notice d without naming its target.
func (b *binary) hasUnseenUsers(d *reach.Deed) bool {
	return d.Kind == reach.ChangeProcess || d.Kind == reach.UseGlobal && !b.index.IsRead(d.Var)
}

// lasting returns a finding for the first test that does not keep its changes to itself.
func (b *binary) lasting(changes []*reach.Deed, who string) *Finding {
	routes := b.graph.Routes(changes, reach.Unsure)
	for _, test := range b.tests {
		if route := routes[test]; route != nil && (b.parallel[test] != nil || !route.Late) {
			deed, _ := describe(route.Deed)
			return &Finding{route.Deed.Pos(), fmt.Sprintf("%s %s, which %s", test.Name, deed, who), "do that in a sequential test, and undo it in a cleanup"}
		}
	}
	return nil
}
