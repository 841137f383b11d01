package player

import (
	"context"
	"fmt"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/parasuite/parasuite/internal/testkit/scenario"
	"github.com/parasuite/parasuite/suite"
)

var limits = func() (limits []*suite.Limit) {
	for i, size := range scenario.LimitSizes {
		limits = append(limits, suite.NewLimit(strconv.Itoa(i), size))
	}
	return limits
}()

type base struct {
	core
	scenario *scenario.Scenario
	levels   *sync.Map // from a test's name to its *level
	level    *level
	writer   string // the test that last wrote to this instance
}

// A level is the player's own account of a suite, test or subtest.
type level struct {
	parent    *level
	steps     scenario.Level
	subtests  int
	below     int
	holds     []*hold
	cancelled bool // by a goroutine's fault
}

// find returns the level of a test. That of a subtest is stored before it starts.
func (s *base) find(name string) *level {
	if l, ok := s.levels.Load(name); ok {
		return l.(*level)
	}
	l := &level{steps: s.scenario.Suite}
	if strings.Count(name, "/") > 1 {
		l = &level{parent: s.find(path.Dir(name)), steps: s.scenario.Tests[path.Base(name)]}
	}
	stored, _ := s.levels.LoadOrStore(name, l)
	return stored.(*level)
}

func (s *base) hook(name string) {
	meet()
	s.level = s.find(s.Name())
	s.call(name, s.level.steps[name])
}

func (s *base) call(place string, steps []scenario.Step) {
	s.note(place)
	for i, step := range steps {
		s.do(fmt.Sprint(place, ".", i), step)
	}
	s.note(place + " returns")
}

func (s *base) note(place string) {
	meet()
	runtime.Gosched() // lets tests overlap even on one processor
	s.awaitCancellation()
	e := scenario.Event{Place: place, Failed: s.Failed(), Cancelled: s.scenario.Contexts && s.Context().Err() != nil}
	if s.writer != s.Name() {
		e.Instance, s.writer = s.writer, s.Name()
	}
	mu.Lock()
	defer mu.Unlock()
	now++
	e.Below = s.level.below
	journal(s.Name(), e)
	for _, h := range s.level.holds {
		h.to = now
	}
	for l := s.level.parent; l != nil; l = l.parent {
		l.below++
	}
}

// awaitCancellation waits out the moment in which a context is cancelled and
// those below it are not yet.
func (s *base) awaitCancellation() {
	for l := s.level; l != nil; l = l.parent {
		if l.cancelled {
			<-s.Context().Done()
		}
	}
}

func (s *base) do(at string, step scenario.Step) {
	s.awaitCancellation()
	switch step.Op {
	case scenario.Parallel:
		s.Parallel()
	case scenario.RawParallel:
		s.T().Parallel()
	case scenario.Cleanup:
		s.promise(scenario.Registers + at)
		s.Cleanup(func() { s.call(at, step.Steps) })
	case scenario.Exit:
		os.Exit(3)
	case scenario.Kill:
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	case scenario.Await:
		<-interrupted
	case scenario.Stuck:
		meet()
		select {}
	case scenario.Run:
		s.subtest(step.Sub)
	case scenario.Acquire:
		s.acquire(step.Limits)
	case scenario.Go:
		s.goroutine(at, step.Steps)
	case scenario.Hang:
		s.hang(at)
	default:
		s.fault(at, step.Op)
	}
}

func (s *base) fault(at string, op scenario.Op) {
	switch {
	case op == scenario.Skip:
		s.promise(scenario.Skips)
	case interrupting && op != scenario.Goexit:
		at = fmt.Sprintf("%s in %s.", at, s.Name())
		s.promise(scenario.Says + at)
	}
	switch op {
	case scenario.Error:
		s.T().Error(at)
	case scenario.Fatal:
		s.Fatal(at)
	case scenario.Skip:
		s.Skip(at)
	case scenario.Panic:
		panic(at)
	case scenario.Goexit:
		runtime.Goexit()
	}
}

func (s *base) subtest(steps scenario.Level) {
	s.level.subtests++
	s.levels.Store(s.Name()+"/sub"+strconv.Itoa(s.level.subtests), &level{parent: s.level, steps: steps})
	s.Run("sub"+strconv.Itoa(s.level.subtests), func(s *base) {
		s.hook("Body")
	})
}

func (s *base) acquire(numbers []int) {
	var wanted []*suite.Limit
	for _, n := range numbers {
		wanted = append(wanted, limits[n])
	}
	s.Acquire(wanted...)
	mu.Lock()
	defer mu.Unlock()
	now++
	for _, n := range numbers {
		if !s.level.has(n) {
			h := &hold{n, now, now}
			s.level.holds, holds = append(s.level.holds, h), append(holds, h)
		}
	}
}

func (l *level) has(limit int) bool {
	for ; l != nil; l = l.parent {
		for _, h := range l.holds {
			if h.limit == limit {
				return true
			}
		}
	}
	return false
}

// goroutine starts one that runs until its context is cancelled, or has a fault
// at once. A fault after cancellation could not be waited for, and is left out.
func (s *base) goroutine(at string, fault []scenario.Step) {
	var ended int32
	s.Cleanup(func() { s.note(fmt.Sprint(at, " has ended: ", atomic.LoadInt32(&ended) == 1)) })
	faulty := len(fault) > 0 && s.Context().Err() == nil
	s.Go(func(ctx context.Context) {
		defer atomic.StoreInt32(&ended, 1)
		if faulty {
			s.fault(at, fault[0].Op)
		}
		<-ctx.Done()
		runtime.Gosched()
	})
	s.level.cancelled = s.level.cancelled || faulty
}

// released is closed when all tests have ended.
var released = make(chan struct{})

func (s *base) hang(at string) {
	if s.Context().Err() == nil {
		s.Go(func(context.Context) { s.fault(at, scenario.Fatal) })
		s.level.cancelled = true
	}
	meet()
	<-released
	runtime.Goexit()
}

// meet tells the race detector that teardown follows the code which has hung.
func meet() {
	mu.Lock()
	defer mu.Unlock()
}
