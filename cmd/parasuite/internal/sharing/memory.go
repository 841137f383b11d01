package sharing

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// findMemory returns the first sign that tests could disturb each other in one
// process. The serial ones may do as they like with what is outside it.
func findMemory(c *code, world outside, serial map[string]*Finding) *Finding {
	sure := func(d *reach.Deed) bool {
		return disturbsProcess(d) && (d.Kind != reach.UseGlobal || d.Changes()) || c.isCommon(d) && d.Changes() && (!assigns(d) || c.isWhole(d))
	}
	unsure := func(d *reach.Deed) bool {
		return disturbsProcess(d) || c.isCommon(d) && d.Access > reach.Looked && !assigns(d)
	}
	overlapping := slices.DeleteFunc(slices.Clone(c.tests), func(test *reach.Func) bool { return serial[test.Name] != nil })
	return cmp.Or(
		c.explain(c.Routes(c.Deeds(sure), reach.Unsure).First(c.hooks, c.tests)),
		c.explain(c.Routes(c.Deeds(unsure), 0).First(c.hooks, c.tests)),
		c.explain(firstOf(world.possible(0, c.before), c.hooks, overlapping)),
		c.explain(c.closesDefaultClient(c.hooks, c.tests)),
		c.explain(c.writesInDirectory()),
		c.explain(c.to(reach.Unsure, reach.Command).First(c.hooks)),
		c.background(),
	)
}

// disturbsProcess reports whether any test that runs beside d may notice it.
func disturbsProcess(d *reach.Deed) bool {
	switch d.Kind {
	case reach.UseGlobal, reach.UseEnv:
		return d.Access >= reach.Handed
	case reach.ChangeProcess, reach.NeedSequence, reach.MeasureProcess:
		return true
	}
	return false
}

// changesProcess reports whether d surely disturbs the process.
func changesProcess(d *reach.Deed) bool { return disturbsProcess(d) && d.Access != reach.Handed }

// held returns a change or a lock by a function of the suite's setup that also registers
// a cleanup. A change that is never undone meets the later tests wherever the suite pauses.
func (r *Reader) held(c *code) *Finding {
	cleanups := r.index.Graph(c.suiteHooks, reach.Unsure).Deeds(ofKind(reach.AddCleanup))
	if len(cleanups) == 0 {
		return nil
	}
	claims := c.Routes(c.Deeds(func(d *reach.Deed) bool { return changesProcess(d) || usesLock(d) }), 0)
	for _, cleanup := range cleanups {
		if finding := c.explain(claims[cleanup.In()]); finding != nil {
			return &Finding{finding.Pos, finding.Cause + " until the suite ends", "call it in SetupTest"}
		}
	}
	return nil
}

// usesLock reports whether d uses a package variable that is a mutex, or has one.
func usesLock(d *reach.Deed) bool {
	isLock := func(v *types.Var) bool { return model.IsNamed(v.Type(), "sync", "Mutex", "RWMutex") }
	return d.Kind == reach.UseGlobal && (isLock(d.Var) || slices.ContainsFunc(model.Fields(d.Var.Type()), isLock))
}

// closesDefaultClient returns a use of the default HTTP client by code that also
// has a server. Closing an httptest server closes that client's idle connections.
func (c *code) closesDefaultClient(funcs ...[]*reach.Func) *reach.Route {
	if c.to(0, reach.Serve).First(funcs...) == nil {
		return nil
	}
	return c.to(0, reach.UseDefaultClient).First(funcs...)
}

// writesInDirectory returns a change of a file by a test that uses the directory of all tests.
func (c *code) writesInDirectory() *reach.Route {
	if c.Routes(c.Deeds(c.isDirectory), 0).First(c.hooks, c.tests) == nil {
		return nil
	}
	return c.to(reach.Unsure, reach.WriteFile).First(c.hooks, c.tests)
}

// background returns a server or a goroutine that outlives the setup. Its state
// is out of sight, and any test may reach it.
func (c *code) background() *Finding {
	finding := c.explain(cmp.Or(c.to(reach.Unsure, reach.Serve).First(c.setup), c.to(reach.Deep|reach.Late, reach.Background).First(c.setup)))
	if finding != nil {
		finding.Cause += ", which all tests share"
	}
	return finding
}

// findAlone returns why the suite must not run beside others: in their process,
// and with a process for each test.
func findAlone(c *code, world outside, neighbours *Finding) (inProcess, isolated *Finding) {
	methods := slices.Concat(c.suiteHooks, c.hooks, c.tests)
	process := c.Routes(c.Deeds(disturbsProcess), 0)
	both := cmp.Or(
		c.to(0, reach.Pause).First(c.entries, c.suiteHooks),
		c.to(0, reach.RunSuite).First(methods),
		firstOf(world.possible(reach.Unsure, c.before, c.setup), methods, c.entries),
	)
	servers := c.to(reach.Unsure, reach.Serve)
	inProcess = cmp.Or(c.explain(cmp.Or(both, process.First(methods, c.entries), c.closesDefaultClient(methods))), c.explain(servers.First(c.beyondSuite)), neighbours)
	// The entry function also runs in the first process.
	return inProcess, c.explain(cmp.Or(both, c.Routes(c.Deeds(changesProcess), reach.Unsure).First(c.entries)))
}
