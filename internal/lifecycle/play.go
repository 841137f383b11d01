package lifecycle

import "testing"

// A Hook is a piece of a script. Each is one bit, so a Hook is also a set.
type Hook uint16

// Body is a test method or a callback. The others are the methods of their names.
const (
	Body Hook = 1 << iota
	SuiteOptions
	SetupSuite
	TearDownSuite
	HandleStats
	SetupTest
	TearDownTest
	BeforeTest
	AfterTest
	SetupSubTest
	TearDownSubTest
)

// A stage is a setup hook and the hook that undoes it.
type stage struct{ setup, teardown Hook }

var stages = [...][]stage{
	suiteLevel:   {{teardown: HandleStats}, {SetupSuite, TearDownSuite}},
	testLevel:    {{SetupTest, TearDownTest}, {BeforeTest, AfterTest}},
	subtestLevel: {{SetupSubTest, TearDownSubTest}},
}

// testFunc returns the function that t.Run calls for a test or subtest. If a
// hook or the body does not return, neither does that: its goroutine exits, as
// after t.FailNow.
//
// The calls that lead to t.Run and t.Cleanup are kept few, here and in package
// suite. Both record the whole stack, and that is most of what a test costs.
func (l *Level) testFunc() func(*testing.T) {
	return func(t *testing.T) {
		defer l.EndBody()
		l.begin(t)
		for _, s := range stages[l.kind] {
			if l.setUp(s) {
				t.Cleanup(l.cleanupFor(s.teardown))
			}
		}
		l.guard(call{hook: Body})
	}
}

func (l *Level) begin(t *testing.T) {
	l.t, l.phase = t, running
	l.watchForFailure()
	l.script.Begin(t)
	l.haltIfStopping()
	if l.kind == testLevel && l.suite.Parallel {
		l.pauseIfFree()
	}
	l.startClock()
}

// setUp calls a stage's setup hook, and reports whether the caller has a
// teardown hook to register. If the setup hook does not return, setUp does so
// itself, unless the hook has skipped and so set nothing up.
func (l *Level) setUp(s stage) (teardown bool) {
	returned := false
	defer func() {
		if !returned && l.Has(s.teardown) && (l.halted || l.t.Failed()) {
			l.t.Cleanup(l.cleanupFor(s.teardown))
		}
	}()
	if l.Has(s.setup) {
		l.Call(s.setup)
	}
	returned = true
	return l.Has(s.teardown)
}

// Has reports whether the suite has a hook.
func (l *Level) Has(hook Hook) bool { return l.suite.hooks&hook != 0 }

// EndBody is called when nothing is left of l but parallel subtests and teardown.
func (l *Level) EndBody() {
	l.clock.Stop()
	l.failIfStopped()
	if l.kind != suiteLevel && l.isRunningSubtest() {
		l.Errorf("the test returned before a call of Run on another goroutine did: wait for it")
	}
	l.noteFailure()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.phase = waiting
	if l.ctx != nil {
		l.mark() // it runs first, and cancels the context
	}
}
