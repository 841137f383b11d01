package lifecycle

import (
	"fmt"
	"path"
	"strings"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Setenv is t.Setenv. Before Go 1.20 that overlooks a parallel ancestor.
func (l *Level) Setenv(key, value string) {
	runner.ExitIfAbandoned()
	l.t.Helper()
	if outermostParallel(l) != nil {
		l.Fatalf("%s", processConflict(l, "Setenv"))
	}
	l.t.Setenv(key, value)
}

// outermostParallel returns the first level on the outermost T from l up that is
// known to be parallel, or nil.
func outermostParallel(l *Level) (found *Level) {
	for ; l != nil; l = l.up {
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
	case culprit == nil || culprit.method == "":
		return misuse(fmt.Sprintf("%s: the entry function %s, and any t.Run around the suite, must not be parallel", problem, entry))
	case culprit.kind == subtestLevel:
		return misuse(fmt.Sprintf("%s: do not call Parallel in %s; listing %q in Options.Serial does not cover its subtests",
			problem, culprit.node.T.Name(), culprit.method))
	}
	return misuse(fmt.Sprintf("%s: list %q in Options.Serial", problem, culprit.method))
}
