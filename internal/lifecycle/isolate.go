package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/limit"
	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/tree"
)

// An isolation says what Options.Isolate means for one run of a suite in this process.
type isolation uint8

const (
	notIsolated isolation = iota
	inChildren            // each test but the Serial ones gets a process
	inChild               // this is the process of one of its tests
	inTurn                // isolation is turned off, so the tests run here, one at a time
)

// turn is held by the suite whose tests are running here although they are isolated.
var turn = make(chan struct{}, 1)

// Isolate decides where the tests of a configured suite run. onPath says that the suite
// leads to the test for which this process was started, and methods are those chosen.
func (l *Level) Isolate(onPath bool, methods []string) error {
	s := l.suite
	if onPath && l.up == nil {
		for _, held := range limit.WithKeys(isolate.Child.Held) {
			l.node.Keep(tree.Hold{Limit: held, Release: func() {}})
		}
	}
	if !s.Isolate {
		return nil
	}
	if onPath {
		s.isolation, s.hooks = inChild, s.hooks&^hook.HandleStats
		return nil
	}
	whyOff, err := isolate.Check()
	if whyOff != "" {
		s.isolation = inTurn
		l.Logf("%s, so the tests of this suite run in one process, one at a time (Options.Isolate)", whyOff)
		return nil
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

// awaitTurn waits until no other suite that should be isolated is running its tests. If
// the run stops first, the suite needs no turn.
func awaitTurn(l *Level) {
	for up := l.up; up != nil; up = up.up {
		if setup := up.suiteInSetup(); up.kind != suiteLevel && up.suite.isolation == inTurn || setup != nil && setup.suite.isolation == inTurn {
			return // it runs within the turn of that suite
		}
	}
	defer l.beginWait(profile.Span{Phase: "limit", Name: "Options.Isolate", Size: 1})()
	select {
	case turn <- struct{}{}:
		l.suite.hasTurn = true
	case <-l.realContext().Done():
	}
}

func endTurn(s *suite) {
	if s.hasTurn {
		s.hasTurn = false
		<-turn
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
	p := &isolate.Process{Test: (*isolated)(l), Limits: l.suite.limits}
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
		if setup := at.suiteInSetup(); setup != nil {
			add(setup)
		}
	}
	return p
}

// InIsolatedSetup reports whether t is that of an isolated suite whose SetupSuite is
// running in a child. A test started there would belong to no process.
func InIsolatedSetup(t *testing.T) bool {
	if l := directory.Nearest(t); l != nil {
		setup := l.suiteInSetup()
		return setup != nil && setup.suite.isolation == inChild
	}
	return false
}

// NoTestsInSetup is the message for a test that is started there.
const NoTestsInSetup = "under Options.Isolate, a suite's own hooks run once for each test, and can start none: start it from a test method"

// isolated is a Level as its process sees it.
type isolated Level

func (i *isolated) Context() context.Context { return (*Level)(i).realContext() }
func (i *isolated) Cause() string            { return (*Level)(i).whyCancelled() }
func (i *isolated) Cutoff() time.Time        { return i.suite.cutoff() }
func (i *isolated) Fail(message string)      { (*Level)(i).fail(i.script.Line(), message) }
func (i *isolated) Waited(d time.Duration)   { i.node.AddWaited(d) }
