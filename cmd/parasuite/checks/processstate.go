package checks

import (
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var processState = suiteAnalyzer("processstate", `report Setenv and Chdir in a parallel test

The environment and the working directory belong to the whole process. The
methods of the suite and of testing.T refuse to change them in a parallel test;
the functions of package os change them for every test that is running.`, checkProcessState)

func checkProcessState(p *pass, r *run) {
	entry := p.parallelEntry(r.suite)
	for _, s := range r.steps {
		if isCheckedChange(s) && s.target == s.test && !r.isSelective(s) {
			if remedy := howToAllow(s, entry); remedy != "" {
				p.blame(s, s.Node, nil, "%s fails in a parallel test: %s", calleeText(s.Node), remedy)
			}
		}
	}
	// A parallel entry function is not enough here: what runs beside the suite
	// may have no use for the variable.
	for _, s := range unguarded(r) {
		if t := s.parallelBelow(r.tests[0]); t != nil && isRawChange(s) && !r.isSelective(s) {
			p.blame(s, s.Node, nil, "%s changes the whole process under other parallel tests: %s", calleeText(s.Node), t.howToSerialize(s))
		}
	}
}

func isCheckedChange(s *step) bool {
	name := s.method(model.OnSuite, model.OnT, model.OnPlainT)
	return name == "Setenv" || name == "Chdir"
}

func isRawChange(s *step) bool {
	changes := []string{"os.Setenv", "os.Unsetenv", "os.Clearenv", "os.Chdir"}
	return s.Op == model.Call && s.Callee != nil && slices.Contains(changes, s.Callee.FullName())
}

// howToAllow says how to keep package testing from refusing s. It is "" if it would not.
func howToAllow(s *step, parallelEntry string) string {
	if parallelEntry != "" {
		return "remove the call of Parallel from " + parallelEntry
	}
	if t := s.parallelBelow(nil); t != nil {
		return t.howToSerialize(s)
	}
	// The two calls are refused in either order.
	if pause := s.test.pause; pause != nil && pause.follows(s) {
		return s.test.howToSerialize(s)
	}
	return ""
}
