package checks

import (
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var processState = newAnalyzer("processstate", `report Setenv and Chdir in a parallel test

The environment and the working directory belong to the whole process. The
methods of the suite and of testing.T refuse to change them in a parallel test;
the functions of package os change them for every test that is running.`, checkProcessState)

func checkProcessState(p *pass, r *run) {
	entry := p.parallelEntry(r.suite)
	report := func(s *step, effect string) {
		if remedy := processRemedy(s, entry); remedy != "" && !r.isSelective(s) {
			p.blame(s, s.Node, nil, "%s %s: %s", calleeText(s.Node), effect, remedy)
		}
	}
	for _, s := range r.steps {
		if isCheckedChange(s) && s.target == s.test {
			report(s, "fails in a parallel test")
		}
	}
	for _, s := range unguarded(r) {
		if isRawChange(s) {
			report(s, "changes the whole process under other parallel tests")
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

// processRemedy says how to keep s out of a parallel test. It is "" if s is in none.
func processRemedy(s *step, parallelEntry string) string {
	if parallelEntry != "" {
		return "remove the call of Parallel from " + parallelEntry
	}
	if t := s.parallelBelow(nil); t != nil {
		return t.howToSerialize(s)
	}
	// Package testing refuses the two calls in either order.
	if pause := s.test.pause; isCheckedChange(s) && pause != nil && pause.follows(s) {
		return s.test.howToSerialize(s)
	}
	return ""
}
