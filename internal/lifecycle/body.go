package lifecycle

import (
	"testing"

	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/runner"
)

// A stage is a setup hook and the hook that undoes it.
type stage struct{ setup, teardown hook.Hook }

var stages = [...][]stage{
	suiteLevel:   {{teardown: hook.HandleStats}, {hook.SetupSuite, hook.TearDownSuite}},
	testLevel:    {{hook.SetupTest, hook.TearDownTest}, {hook.BeforeTest, hook.AfterTest}},
	subtestLevel: {{hook.SetupSubTest, hook.TearDownSubTest}},
}

var setupAlone = []stage{{setup: hook.SetupTest}, {setup: hook.BeforeTest}}

// Run runs child as a subtest of l's t, and returns what t.Run does.
//
// The calls that lead to t.Run and t.Cleanup are kept few, here and in package
// suite. Both record the whole stack, and that is most of what a test costs.
func (l *Level) Run(name string, child *Level) bool {
	l.addWaits(+1)
	defer l.addWaits(-1)
	if !l.admit(child) {
		return false
	}
	l.node.BeginRun()
	ok := l.t.Run(name, func(t *testing.T) {
		child.open(t, child)
		t.Cleanup(child.cleanup)
		child.begin().Run((*runnable)(child), t)
	})
	l.node.EndRun()
	if child.currentPhase() == running { // t.Run has returned before it ended
		l.node.NotePausedSubtest(child.node)
	}
	return ok
}

// admit makes child one of l's, unless it is too late for that.
func (l *Level) admit(child *Level) bool {
	runner.ExitIfAbandoned()
	switch phase := l.currentPhase(); {
	case l.inBubble():
		l.Fatalf("%s", refusedInBubble["t.Run"])
	case phase == waiting:
		l.refuse("Run")
		return false
	case phase >= tearingDown:
		l.Errorf("Run was called during teardown, when Go starts no subtests: call it from the test's body")
		return false
	case l.kind == tableLevel && child.kind == subtestLevel:
		l.Errorf("Run was called in a method that returns a Table, which only lists rows: call it in a row")
		return false
	}
	child.suite, child.up = l.suite, l
	if child.kind == subtestLevel {
		child.method = l.method
	}
	return true
}

// begin takes a test or subtest up to its first hook, and returns the runner for
// the rest. If the test is not to run, it exits the goroutine.
func (l *Level) begin() runner.Runner {
	if l.suite.AbandonAfter > 0 && (l.kind == subtestLevel || !l.InChild()) {
		l.runner = new(runner.Worker)
	}
	dog.Add(&l.entry, (*watched)(l))
	l.script.Begin(l.t)
	l.haltIfStopping()
	if l.kind == subtestLevel {
		return l.runner
	}
	if l.suite.Parallel && l.mayPause() {
		if holder, _ := l.node.Holder(); holder == nil {
			l.pause()
		}
	}
	switch {
	case l.kind == tableLevel:
	case l.InChild():
		l.use(newProcess(l))
	case l.suite.Synctest:
		return newBubble(l)
	}
	return l.runner
}

// runnable is a Level as its runner sees it.
type runnable Level

// Run runs the setup hooks and the body. If one of them does not return, neither
// does Run: its goroutine exits, as after t.FailNow.
func (r *runnable) Run() {
	l := (*Level)(r)
	defer l.EndBody()
	plan := stages[l.kind]
	if l.kind == testLevel && l.suite.TearDownFirst {
		l.register(hook.TearDownTest) // testify calls these two however setup ends
		l.register(hook.AfterTest)
		plan = setupAlone
	}
	for _, s := range plan {
		l.setUp(s)
	}
	l.call(hook.Body)
}

// setUp calls a stage's setup hook, and then registers its teardown hook. If the
// setup hook skips, it has set nothing up, and needs no teardown.
func (l *Level) setUp(s stage) {
	l.whileOpen(func() { l.owed = s.teardown })
	returned := false
	defer func() {
		failed := !returned && l.t.Failed()
		l.whileOpen(func() {
			if !returned && !failed && !l.halted {
				l.owed = 0
			}
			l.registerOwed()
		})
	}()
	if l.suite.Has(s.setup) {
		l.call(s.setup)
	}
	returned = true
}

// registerOwed adds to teardown the hook that undoes the current setup hook. l.mu must be held.
func (l *Level) registerOwed() {
	if l.suite.Has(l.owed) {
		l.push(step{hook: l.owed})
	}
	l.owed = 0
}

// register adds a hook to l's teardown, if the suite has it.
func (l *Level) register(teardown hook.Hook) {
	if l.suite.Has(teardown) {
		l.whileOpen(func() { l.push(step{hook: teardown}) })
	}
}

// call has the runner call a setup hook or the body. If that does not return,
// or the level has been rescued meanwhile, call exits the goroutine.
func (l *Level) call(h hook.Hook) {
	if l.kind == suiteLevel && l.suite.isolation == inChild {
		defer forbidTests(l)()
	}
	if l.currentPhase() < tearingDown && l.runner.Call((*runnable)(l), runner.Call{Hook: h}) {
		return
	}
	if !l.t.Failed() {
		l.t.SkipNow()
	}
	l.t.FailNow()
}

// EndBody is called when nothing is left of l but parallel subtests and teardown.
func (l *Level) EndBody() {
	runner.ParkIfLost()
	l.failIfStopped()
	if l.kind != suiteLevel && l.node.InRun() {
		l.Errorf("the test returned before a call of Run on another goroutine did: wait for it")
	}
	l.noteFailure()
	defer l.awaitTeardown()
	if l.kind == suiteLevel && l.suite.isolation == inTurn {
		defer endTurnIfIdle(l)
	}
	if l.suite.TearDownFirst {
		l.callHooksFirst()
	}
}

// awaitTeardown leaves l to package testing, which waits for any paused subtests and
// then runs the cleanups.
func (l *Level) awaitTeardown() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.phase > finishing {
		return
	}
	l.phase, l.step = waiting, l.step+1
	if l.contexts.real != nil || l.suite.AbandonAfter > 0 {
		l.push(step{}) // it runs first: it cancels the context, and starts CleanupTimeout
	}
}
