package sharing

import (
	"cmp"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// outside knows what a suite uses beyond its process: databases, ports and files.
type outside struct {
	*code
	fake reach.Routes // to a database in memory, or a mock of one
	temp reach.Routes
}

func newOutside(c *code) outside {
	return outside{c, c.to(reach.Conditional, reach.FakeDatabase), c.to(reach.Unsure, reach.MakeTemp)}
}

// surely is the modes that a deed must lack, for it to happen whenever its test runs.
const surely = reach.Unsure | reach.Conditional

func isFixed(d *reach.Deed) bool {
	return d.Kind == reach.FixedPort || d.Kind == reach.UseFile && d.Changes()
}

// unless returns routes, less those of the functions that have an excuse of
// their own, or from code that runs for each of them.
func unless(routes, excuses reach.Routes, forAll ...[]*reach.Func) reach.Routes {
	if excuses.First(forAll...) != nil {
		return reach.Routes{}
	}
	maps.DeleteFunc(routes, func(fn *reach.Func, _ *reach.Route) bool { return excuses[fn] != nil })
	return routes
}

func (o outside) databases(avoid reach.Mode) reach.Routes {
	return unless(o.to(avoid, reach.Database), o.fake, o.setup, o.before)
}

// strayFiles returns the routes to changes of files that may not be the test's
// own: the path begins with a constant, or the code has no temporary directory.
func (o outside) strayFiles(forAll ...[]*reach.Func) reach.Routes {
	routes := unless(o.to(reach.Unsure, reach.WriteFile), o.temp, forAll...)
	maps.Copy(routes, o.Routes(o.Deeds(func(d *reach.Deed) bool { return d.Kind == reach.WriteFile && d.Target.Name != "" }), reach.Deep))
	return routes
}

// common returns a thing that all tests use.
func (o outside) common() *Finding {
	route := cmp.Or(o.databases(reach.Unsure).First(o.hooks), o.Routes(o.Deeds(isFixed), surely).First(o.hooks), o.to(0, reach.RunSuite).First(o.hooks))
	if route == nil && o.databases(reach.Unsure).First(o.setup) != nil {
		route = o.databases(0).First(o.hooks, o.tests)
	}
	return o.explain(route)
}

// serial returns the tests that surely use a thing of which there is only one.
func (o outside) serial() map[string]*Finding {
	found := map[string]*Finding{}
	for _, routes := range []reach.Routes{o.Routes(o.Deeds(isFixed), surely), o.databases(surely), o.to(0, reach.RunSuite)} {
		for _, test := range o.tests {
			if routes[test] != nil && found[test.Name] == nil {
				found[test.Name] = o.explain(routes[test])
			}
		}
	}
	return found
}

// possible returns the routes to each kind of thing that tests may be rivals for.
func (o outside) possible(avoid reach.Mode, hasTemp ...[]*reach.Func) []reach.Routes {
	return []reach.Routes{o.Routes(o.Deeds(isFixed), avoid), o.to(avoid, reach.UnknownPort), o.databases(avoid), o.strayFiles(hasTemp...)}
}

func (o outside) rivals() (sets [][]string) {
	for _, routes := range o.possible(reach.Unsure, o.before, o.setup) {
		var set []string
		for _, test := range o.tests {
			if routes[test] != nil || routes.First(o.hooks, o.suiteHooks) != nil {
				set = append(set, test.Name)
			}
		}
		if len(set) > 1 {
			sets = append(sets, set)
		}
	}
	return sets
}

// riskySetup returns what a process for each test would repeat, and whose teardown
// could then destroy what other tests are using.
func (o outside) riskySetup() *Finding {
	route := cmp.Or(o.Routes(o.Deeds(isRisky), reach.Unsure).First(o.setup), o.databases(reach.Unsure).First(o.setup),
		o.strayFiles(o.setup).First(o.suiteHooks), o.strayFiles().First(o.entries, o.beyondSuite))
	for _, b := range o.binaries {
		route = cmp.Or(route, b.riskyStartup)
	}
	finding := o.explain(route)
	if finding != nil {
		finding.Remedy = "if each test may do that for itself, set Parallel and Isolate by hand"
	}
	return finding
}

func isRisky(d *reach.Deed) bool {
	return isFixed(d) || d.Kind == reach.Command || d.Kind == reach.UnknownPort
}

// firstOf returns the first route that one of the lists of functions has.
func firstOf(all []reach.Routes, funcs ...[]*reach.Func) *reach.Route {
	if i := slices.IndexFunc(all, func(routes reach.Routes) bool { return routes.First(funcs...) != nil }); i >= 0 {
		return all[i].First(funcs...)
	}
	return nil
}
