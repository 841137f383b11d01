package scenario

import "strings"

// A process is the oracle's account of the child that runs one isolated test.
type process struct {
	test     string   // its full name
	messages []string // of that test and of those above it
	verdict  string
	open     map[*test]bool // the subtests that have no verdict yet
}

// A death ends a process. It is raised as a panic, and says how the process has ended.
type death string

// runInChild predicts the process of t, which is a method, a table or a row, and gives
// t the outcome. The child runs the whole suite again, with only that test in it.
func (t *test) runInChild() {
	suite := t
	for suite.parent != nil {
		suite = suite.parent
	}
	p := &process{test: t.name, open: map[*test]bool{}}
	m := &oracle{t.Scenario, t.events, t.reports, p}
	m.Parallel = false
	again := &test{oracle: m, name: suite.name, steps: m.Suite}
	again.stage("SetupSuite", "TearDownSuite")
	again.then(func() { again.runMethods(strings.Split(t.name, "/")[2:3]) })
	died := p.run(again)

	t.messages = append(t.messages, p.messages...)
	for sub := range p.open {
		sub.failed = true
		sub.report()
	}
	if died != "" {
		t.fail(atRun + "the test's process has ended early: " + string(died))
	}
	for up := t; up != nil && again.failed; up = up.parent {
		up.failed = true
	}
	if t.skipped = p.verdict == "SKIP" || p.verdict == "" && again.skipped; t.failed || t.skipped {
		t.todo = nil
	}
}

func (p *process) run(suite *test) (died death) {
	defer func() {
		if value := recover(); value != nil {
			died = value.(death)
		}
	}()
	suite.advance()
	return ""
}

// speaksFor reports whether what t says goes to the isolated test. p may be nil.
func (p *process) speaksFor(t *test) bool {
	return p != nil && strings.HasPrefix(p.test+"/", t.name+"/")
}

// Key returns the name under which the events of a test are kept. Each process runs the
// suite's hooks, so theirs are told apart by the isolated test, if there is one.
func Key(test, isolated string) string {
	if isolated != "" && strings.Count(test, "/") == 1 {
		return test + " for " + isolated
	}
	return test
}
