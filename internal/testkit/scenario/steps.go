package scenario

import (
	"fmt"
	"sort"
)

// do predicts one step.
func (t *test) do(at string, step Step) {
	switch step.Op {
	case Parallel:
		t.callParallel()
	case RawParallel:
		t.callRawParallel()
	case Cleanup:
		t.cleanups = append(t.cleanups, func() { t.call(at, step.Steps) })
	case Run:
		t.runSubtest(step.Sub)
	case Acquire:
		t.acquire(step.Limits)
	case Go:
		t.goroutine(at, step.Steps)
	case Exit:
		panic(death("exit status 3"))
	case Kill:
		panic(death("signal: killed"))
	case Hang:
		t.hang(at)
	default:
		if t.fault(at, step.Op); step.Op != Error {
			t.exit()
		}
	}
}

func (t *test) fault(at string, op Op) {
	switch op {
	case Error:
		t.fail("‹s.T().Error(at)›: " + at)
	case Fatal:
		t.fail("‹s.Fatal(at)›: " + at)
	case Skip:
		t.log("‹s.Skip(at)›: " + at)
		t.skipped = true
	case Panic:
		t.fail("‹panic(at)›: test panicked: " + at)
	case Goexit:
		t.fail("‹runtime.Goexit()›: runtime.Goexit was called: end a test with return, Fatal or Skip")
	}
}

func (t *test) goroutine(at string, fault []Step) {
	t.cleanups = append(t.cleanups, func() { t.note(at + " has ended: true") })
	if len(fault) > 0 && !t.isCancelled() {
		t.fault(at, fault[0].Op)
		t.cancelled = true
	}
}

func (t *test) hang(at string) {
	cause := "a goroutine started by Go has ended the test"
	if t.finishing {
		cause = "this step of its teardown has used up Options.CleanupTimeout"
	}
	if !t.isCancelled() {
		t.fault(at, Fatal)
		t.cancelled = true
	}
	t.fail("‹<-released›: test abandoned (Options.AbandonAfter), since it was cancelled but has not returned: " + cause)
	t.exit()
}

func (t *test) mayPause() bool {
	return !t.finishing && !t.serial && !t.parallel && len(t.parent.allHeld()) == 0
}

func (t *test) pauseIfAllowed() {
	if t.mayPause() {
		t.parallel, t.paused = true, t.parent != nil
	}
}

func (t *test) callParallel() {
	if holder := t.parent.holder(); holder != nil && !holder.toldHeld && !t.finishing && !t.serial && !t.parallel {
		holder.toldHeld = true
		t.log(fmt.Sprintf(atParallel+`limit "%d" is held by %s, so its subtests run one by one: `+
			"to overlap them, acquire it in each, or in SetupSubTest", holder.held[0], holder.name))
	}
	if t.mayPause() && len(t.held) > 0 {
		t.fail(fmt.Sprintf(atParallel+`Parallel was called while limit "%d" is held, which could deadlock: `+
			"call Parallel before Acquire (Options.Parallel does so for each method)", t.held[0]))
		return
	}
	t.pauseIfAllowed()
}

func (t *test) callRawParallel() {
	if t.parallel {
		t.fail("‹s.T().Parallel()›: test panicked: testing: t.Parallel called multiple times")
		t.exit()
		return
	}
	t.parallel, t.paused = true, true
}

// holder returns the nearest test from t up that holds a limit, or nil.
func (t *test) holder() *test {
	for t != nil && len(t.held) == 0 {
		t = t.parent
	}
	return t
}

func (t *test) allHeld() []int {
	if t == nil {
		return nil
	}
	return append(append([]int(nil), t.held...), t.parent.allHeld()...)
}

func (t *test) acquire(limits []int) {
	wanted, problem := t.plan(limits)
	if problem == "" && len(wanted) > 0 {
		problem = t.obstacle(wanted[0])
	}
	if problem != "" {
		t.fail(atAcquire + "Acquire: " + problem)
		t.exit()
		return
	}
	t.held = append(t.held, wanted...)
}

func (t *test) plan(limits []int) (wanted []int, problem string) {
	has := map[int]bool{}
	for _, held := range t.allHeld() {
		has[held] = true
	}
	for _, l := range limits {
		if has[l] {
			continue
		}
		for _, held := range t.allHeld() {
			if held > l {
				return nil, fmt.Sprintf(`taking limit "%d" while limit "%d" is held could deadlock: `+
					"take both in one call, or in the order of their creation", l, held)
			}
		}
		has[l], wanted = true, append(wanted, l)
	}
	sort.Ints(wanted)
	return wanted, ""
}

func (t *test) obstacle(limit int) string {
	if t.finishing {
		return fmt.Sprintf(`limit "%d" was not taken, because teardown has begun: acquire it in the setup hook`, limit)
	}
	for _, sub := range t.subtests {
		if sub.paused {
			return fmt.Sprintf(`taking limit "%d" after a parallel subtest has started could deadlock: acquire it first, or in the subtests`, limit)
		}
	}
	if t.isCancelled() {
		return fmt.Sprintf(`limit "%d" was not taken, because the test's context is cancelled`, limit)
	}
	return ""
}
