package lifecycle

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Setenv is t.Setenv, but also works in an isolated test below a parallel one.
func (l *Level) Setenv(key, value string) {
	runner.ExitIfAbandoned()
	l.t.Helper()
	changeProcess(l, "Setenv", func() { l.t.Helper(); l.t.Setenv(key, value) }, func() error { return setenv(l.t, key, value) })
}

// Chdir is T.Chdir, but also works in an isolated test below a parallel one. A suite has
// it from Go 1.24, when T does.
func (h *Handle) Chdir(dir string) {
	h.Helper()
	t := testing.TB(h.T).(interface{ Chdir(string) })
	changeProcess(h.level, "Chdir", func() { h.Helper(); t.Chdir(dir) }, func() error { return chdir(h.T, dir) })
}

// changeProcess makes a change to the whole process through package testing. That
// refuses it below any parallel test, even one which is in another process. Then the
// change is made directly. So is a suite's, or the entry function could not call Parallel after it.
func changeProcess(l *Level, call string, throughT func(), directly func() error) {
	l.t.Helper()
	if outermostParallel(l) != nil { // before Go 1.20, T overlooks a parallel ancestor
		l.Fatalf("%s", processConflict(l, call))
	}
	if isolatedTest(l) == nil {
		throughT()
	} else if l.kind == suiteLevel || isRefused(l.t, throughT) {
		if err := directly(); err != nil {
			l.Fatalf("%s: %v", call, err)
		}
	}
}

// isRefused calls change, and reports whether package testing has refused it.
func isRefused(t *testing.T, change func()) (refused bool) {
	t.Helper()
	defer func() {
		value := recover()
		if refused = unofficial.IsProcessConflict(value); value != nil && !refused {
			panic(value)
		}
	}()
	change()
	return false
}

func setenv(t *testing.T, key, value string) error {
	old, wasSet := os.LookupEnv(key)
	t.Cleanup(func() {
		if wasSet {
			_ = os.Setenv(key, old) // it was valid before
		} else {
			_ = os.Unsetenv(key)
		}
	})
	return os.Setenv(key, value)
}

func chdir(t *testing.T, dir string) error {
	old, err := os.Getwd()
	if err != nil {
		return err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := os.Chdir(dir); err != nil {
		return err
	}
	t.Cleanup(func() {
		if err := os.Chdir(old); err != nil {
			t.Errorf("Chdir: %v", err)
		}
	})
	return setenv(t, "PWD", dir)
}

// isolatedTest returns the nearest level from l up that has the process to itself, or nil.
func isolatedTest(l *Level) *Level {
	for ; l != nil; l = l.up {
		if owner := l.suite.isolation; l.kind != subtestLevel && (owner == inChild || owner == inTurn) {
			return l
		}
	}
	return nil
}

// outermostParallel returns the first level on the outermost T from l up that is
// known to be parallel within this process, or nil.
func outermostParallel(l *Level) (found *Level) {
	for isolated := isolatedTest(l); l != isolated; l = l.up {
		if l.node.State().Parallel {
			found = l.first
		}
	}
	return found
}

// anyProcessCall stands for a call that came before Parallel. Go does not say which.
const anyProcessCall = "Setenv, Chdir or cryptotest.SetGlobalRandom"

// processCall names the call that changes the whole process, and for which
// package testing is panicking in calls.
func processCall(calls stack.Stack) string {
	name := anyProcessCall
	for _, f := range calls.Callees() {
		switch {
		case f.Function == unofficial.Parallel:
			return anyProcessCall
		case strings.HasPrefix(f.Function, "testing/"):
			name = path.Base(f.Function)
		case strings.HasPrefix(f.Function, "testing."):
			name = path.Ext(f.Function)[1:]
		}
	}
	return name
}

// processConflict says how to resolve a clash between a parallel test and a call
// that changes the whole process.
func processConflict(l *Level, call string) misuse {
	problem := call + " changes the whole process, so a parallel test cannot use it"
	culprit := outermostParallel(l)
	if culprit == nil && call == anyProcessCall {
		culprit = l.first
	}
	switch entry, _, _ := strings.Cut(l.node.T.Name(), "/"); {
	case culprit == nil && isolatedTest(l) != nil:
		return misuse(fmt.Sprintf("%s is refused by package testing, since a test above this isolated one is parallel: use the suite's own Setenv or Chdir", call))
	case culprit == nil || culprit.method == "":
		return misuse(fmt.Sprintf("%s: set Options.Isolate, or else the entry function %s, and any t.Run around the suite, must not be parallel", problem, entry))
	case culprit.kind == subtestLevel:
		return misuse(fmt.Sprintf("%s: do not call Parallel in %s; neither Options.Isolate nor listing %q in Options.Serial covers its subtests",
			problem, culprit.node.T.Name(), culprit.method))
	}
	return misuse(fmt.Sprintf("%s: set Options.Isolate, or list %q in Options.Serial", problem, culprit.method))
}
