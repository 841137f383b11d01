package lifecycle

import "testing"

// A Hook names a piece of a script. Apart from Body, it is a method's name.
type Hook string

// The hooks.
const (
	Body            Hook = "body"
	SuiteOptions    Hook = "SuiteOptions"
	SetupSuite      Hook = "SetupSuite"
	TearDownSuite   Hook = "TearDownSuite"
	HandleStats     Hook = "HandleStats"
	SetupTest       Hook = "SetupTest"
	TearDownTest    Hook = "TearDownTest"
	BeforeTest      Hook = "BeforeTest"
	AfterTest       Hook = "AfterTest"
	SetupSubTest    Hook = "SetupSubTest"
	TearDownSubTest Hook = "TearDownSubTest"
)

// A stage is a setup hook and the hook that undoes it.
type stage struct{ setup, teardown Hook }

var stages = [...][]stage{
	suiteLevel:   {{teardown: HandleStats}, {SetupSuite, TearDownSuite}},
	testLevel:    {{SetupTest, TearDownTest}, {BeforeTest, AfterTest}},
	subtestLevel: {{SetupSubTest, TearDownSubTest}},
}

// start is the function that t.Run calls for a test or subtest.
func (l *Level) start(t *testing.T) {
	l.t, l.phase = t, running
	defer l.endBody()
	l.script.Begin(t)
	l.haltIfStopping()
	if l.kind == testLevel && l.suite.Parallel {
		l.pauseIfFree()
	}
	l.startClock()
	l.play()
}

// play runs the setup hooks and the body. If one of them does not return,
// neither does play: the goroutine exits, as it does after t.FailNow.
func (l *Level) play() {
	for _, s := range stages[l.kind] {
		l.setUp(s)
	}
	l.Call(Body)
}

// setUp calls a stage's setup hook and, however that ends, schedules its
// teardown hook. Only a hook that skips has set nothing up.
func (l *Level) setUp(s stage) {
	returned := false
	defer func() {
		if l.script.Has(s.teardown) && (returned || l.halted || l.t.Failed()) {
			l.schedule(s.teardown)
		}
	}()
	if l.script.Has(s.setup) {
		l.Call(s.setup)
	}
	returned = true
}

// endBody is called when nothing is left of l but parallel subtests and teardown.
func (l *Level) endBody() {
	l.clock.Stop()
	l.failIfStopped()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.phase = waiting
	if l.ctx != nil {
		l.mark() // it runs first, and cancels the context
	}
}
