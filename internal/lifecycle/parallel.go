package lifecycle

import (
	"fmt"
	"strings"
	"time"
)

// Parallel pauses the level as t.Parallel does, where that is allowed and has
// not happened yet.
func (l *Level) Parallel() {
	switch h := l.host; {
	case l.currentPhase() >= unwinding:
	case l.inSubtest():
		l.refuse("Parallel")
	case l.mayPause() && len(get(h, &h.held)) > 0:
		l.Errorf("Parallel was called while limit %q is held, which could deadlock: "+
			"call Parallel before Acquire (Options.Parallel does so for each method)", get(h, &h.held)[0].Name)
	default:
		l.pauseIfFree()
	}
}

// mayPause reports whether nothing but a limit of its own keeps l from pausing.
func (l *Level) mayPause() bool {
	h := l.host
	return !h.serial && !get(h, &h.parallel) && len(heldFrom(l.above())) == 0
}

func (l *Level) pauseIfFree() {
	if l.mayPause() {
		set(l.host, &l.host.parallel, true)
		l.pause()
		l.haltIfStopping()
	}
}

func (l *Level) pause() {
	l.host.clock.Pause()
	defer l.host.clock.Resume()
	defer allowSecondPause()
	start := time.Now()
	l.t.Parallel()
	l.host.waited += time.Since(start)
}

// allowSecondPause stops the panic of t.Parallel on a test that is parallel
// already. Nothing else tells that an entry function has made the call.
func allowSecondPause() {
	if value := recover(); value != nil && value != "testing: t.Parallel called multiple times" {
		panic(value)
	}
}

// Setenv is t.Setenv. Before Go 1.20 that overlooks a parallel ancestor.
func (l *Level) Setenv(key, value string) {
	l.t.Helper()
	if l.outermostParallel() != nil {
		l.Fatalf("%s", l.processConflict(false))
	}
	l.t.Setenv(key, value)
}

// outermostParallel returns the outermost level from l up that is known to be
// parallel, or nil.
func (l *Level) outermostParallel() (found *Level) {
	for h := l.host; h != nil; h = h.above() {
		if get(h, &h.parallel) {
			found = h
		}
	}
	return found
}

// processConflict says how to resolve a clash between Setenv or Chdir and a
// parallel test. If pausing is set, Parallel came second.
func (l *Level) processConflict(pausing bool) misuse {
	const problem = "Setenv and Chdir change the whole process, so a parallel test cannot use them: "
	culprit := l.outermostParallel()
	if culprit == nil && pausing {
		culprit = l.host
	}
	switch entry, _, _ := strings.Cut(l.t.Name(), "/"); {
	case culprit == nil || culprit.method == "":
		return misuse(fmt.Sprintf(problem+"the entry function %s, and any t.Run around the suite, must not be parallel", entry))
	case culprit.kind == subtestLevel:
		return misuse(fmt.Sprintf(problem+"do not call Parallel in %s; listing %q in Options.Serial does not cover its subtests",
			culprit.t.Name(), culprit.method))
	}
	return misuse(fmt.Sprintf(problem+"list %q in Options.Serial", culprit.method))
}
