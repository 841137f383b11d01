package lifecycle

import (
	"context"
	"time"

	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/limit"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/tree"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// An isolation says what Options.Isolate means for one run of a suite in this process.
type isolation uint8

const (
	notIsolated isolation = iota
	inChildren            // each test but the Serial ones gets a process
	inChild               // this is the process of one of its tests
	inTurn                // isolation is turned off, so the tests run here, one at a time
)

// Place decides where the tests of a configured suite run. onPath says that the suite
// leads to the test for which this process was started, and methods are those chosen.
func (s *Suite) Place(onPath bool, methods []string) error {
	l := s.level
	if !s.Isolate {
		return nil
	}
	if onPath {
		s.isolation, s.hooks = inChild, s.hooks&^hook.HandleStats
		return nil
	}
	whyOff, err := isolate.Check(l.t)
	if whyOff != "" {
		s.isolation = inTurn
		l.Logf("%s, so the tests of this suite run in one process, one at a time (Options.Isolate)", whyOff)
		return err
	}
	s.isolation = inChildren
	for _, method := range methods {
		if s.isSerial(method) {
			return err
		}
	}
	s.hooks &^= hook.SetupSuite | hook.TearDownSuite
	return err
}

// inheritLimits has an outermost level of a child hold what the tests above the isolated
// one hold in the first process.
func inheritLimits(l *Level) {
	if isolate.Child != nil && l.up == nil {
		for _, held := range limit.WithKeys(isolate.Child.Held) {
			l.node.Keep(tree.Hold{Limit: held, Release: func() {}})
		}
	}
}

// InChild reports whether the test or table l is to run in a process of its own.
func (l *Level) InChild() bool {
	return l.suite.isolation == inChildren && l.method != "" && !l.suite.isSerial(l.method)
}

// ListRows has a child list the rows of the table l. If that fails or skips, it exits the goroutine.
func (l *Level) ListRows() []string {
	p := newProcess(l)
	p.Order.List = true
	l.addWaits(+1) // the child has its own watchdog
	defer l.addWaits(-1)
	own := l.use(p)
	defer l.use(own)
	if p.Run(nil, l.t); l.t.Failed() {
		l.t.FailNow()
	}
	return p.Rows
}

// use gives l another runner, and returns the old one.
func (l *Level) use(r runner.Runner) (old runner.Runner) {
	l.whileOpen(func() { old, l.runner = l.runner, r })
	return old
}

func newProcess(l *Level) *isolate.Process {
	p := &isolate.Process{Test: (*isolated)(l), Limits: l.suite.limits, Watch: l.suite.watch}
	p.Order.Path, p.Order.Held = map[string]isolate.Step{}, limit.Keys(l.node.Held())
	add := func(at *Level) {
		id, step := at.script.Step()
		if _, known := p.Order.Path[id]; !known {
			p.Order.Path[id] = step
		}
	}
	for at := l; at != nil; at = at.up {
		if at.kind != suiteLevel {
			add(at)
		}
		if setup := suiteInSetup(at); setup != nil {
			add(setup)
		}
	}
	return p
}

// forbidTests is called before a hook of an isolated suite, and its result after the hook.
// A test that the hook starts would be lost: the first process does not run the hook, and
// the -run of a child selects only the child's own test.
func forbidTests(l *Level) (check func()) {
	test := unofficial.TestOf(l.t)
	test.SwapHasSubtests(false)
	return func() {
		if test.SwapHasSubtests(true) {
			l.fail(l.script.Line(), "under Options.Isolate, a suite's own hooks run once for each test, and can start none: start it from a test method")
		}
	}
}

// isolated is a Level as its process sees it.
type isolated Level

func (i *isolated) Context() context.Context { return (*Level)(i).realContext() }
func (i *isolated) Cause() string            { return (*Level)(i).whyCancelled() }
func (i *isolated) Fail(message string)      { (*Level)(i).fail(i.script.Line(), message) }
func (i *isolated) Waited(d time.Duration)   { i.node.AddWaited(d) }
