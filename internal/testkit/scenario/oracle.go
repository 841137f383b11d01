package scenario

import (
	"fmt"
	"sort"
	"strings"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

// An oracle says what a scenario must do. It follows docs/lifecycle.md, on one
// goroutine, and shares no code with the library.
type oracle struct {
	Scenario
	events  map[string][]Event
	reports child.Reports
	process *process // nil in the first process
}

// A test is the oracle's account of a suite, test or subtest.
type test struct {
	*oracle
	name     string
	parent   *test
	steps    Level
	instance string

	todo      []func() // what is left of setup and the body, or of one cleanup
	cleanups  []func() // each fills todo
	owed      string   // the teardown hook of the setup hook that is running
	first     []func() // under TearDownFirst, the hooks, which come before the cleanups
	subtests  []*test
	messages  []string
	held      []int
	below     int
	runs      int  // its calls of Run
	finishing bool // it is in teardown, or in a hook that comes first
	unwinding bool
	toldHeld  bool

	failed, skipped, cancelled bool
	serial, parallel, paused   bool
}

// Lines of the child's source that messages must point to.
const (
	atRun      = "‹suite.Run[T, none, P](t, value)›: "
	atAcquire  = "‹s.Acquire(wanted...)›: "
	atParallel = "‹s.Parallel()›: "
)

func (m *oracle) runSuite(name string, b Batch) {
	s := &test{oracle: m, name: name, steps: m.Suite}
	selected, leftOut := b.selected()
	for _, message := range leftOut {
		s.log(atRun + message + suiteTypes[m.Hooks])
	}
	switch {
	case len(selected) == 0:
		s.log(atRun + "no test of " + suiteTypes[m.Hooks] + " is selected, so no hook runs")
	default:
		s.register(func() { s.hook("HandleStats", s.stats()) })
		if !m.Isolate {
			s.stage("SetupSuite", "TearDownSuite")
		}
		s.then(func() { s.runMethods(selected) })
		s.advance()
	}
	if s.failed && b.Shuffle && !m.Ordered {
		replay := "-testify.seed=1"
		if s.hasPaused() {
			replay += " -parallel 1"
		}
		s.log(atRun + "the tests of " + suiteTypes[m.Hooks] + " were shuffled: replay their order with " + replay)
	}
	s.report()
}

var suiteTypes = map[Hooks]string{AllHooks: "allHooks", SetupHooks: "setupHooks", TeardownHooks: "teardownHooks", NoHooks: "noHooks"}

func (t *test) runMethods(selected []string) {
	if t.toldHeld = len(t.held) > 0; t.toldHeld {
		t.log(fmt.Sprintf(atRun+`limit "%d" is held for the whole suite, so its tests run one by one`, t.held[0]))
	}
	for _, name := range selected {
		m := t.child(name, t.Tests[name])
		m.serial = t.Ordered || t.process != nil || strings.Contains(strings.Join(t.Serial, " "), name)
		if name == Table {
			m.startTable()
		} else {
			m.startTest()
		}
	}
}

func (t *test) startTable() {
	if t.Parallel {
		t.then(t.pauseIfAllowed)
	}
	if t.Isolate && t.process == nil {
		t.then(t.runInChild)
	}
	t.then(func() {
		for _, name := range Rows {
			if t.process == nil || t.process.test == t.name+"/"+name {
				row := t.child(name, t.Tests[name])
				row.serial = t.serial
				row.startTest()
			}
		}
	})
	t.advance()
}

func (t *test) startTest() {
	if t.Parallel {
		t.then(t.pauseIfAllowed)
	}
	switch {
	case t.Isolate && t.process == nil:
		t.then(t.runInChild)
		t.advance()
		return
	case t.TearDownFirst:
		t.stage("", "TearDownTest")
		t.stage("", "AfterTest")
		t.stage("SetupTest", "")
		t.stage("BeforeTest", "")
	default:
		t.stage("SetupTest", "TearDownTest")
		t.stage("BeforeTest", "AfterTest")
	}
	t.start()
}

func (t *test) runSubtest(steps Level) {
	if t.unwinding {
		t.fail(`‹s.Run("sub"+strconv.Itoa(s.level.subtests), func(s *base) {›: ` +
			"Run was called during teardown, when Go starts no subtests: call it from the test's body")
		return
	}
	t.runs++
	sub := t.child(fmt.Sprint("sub", t.runs), steps)
	sub.stage("SetupSubTest", "TearDownSubTest")
	sub.start()
}

func (t *test) child(name string, steps Level) *test {
	c := &test{oracle: t.oracle, name: t.name + "/" + name, parent: t, steps: steps}
	if t.Inherit {
		c.instance = t.instance
	}
	t.subtests = append(t.subtests, c)
	if t.process != nil && !t.process.speaksFor(c) {
		t.process.open[c] = true
	}
	return c
}

func (t *test) then(fn func()) { t.todo = append(t.todo, fn) }

func (t *test) stage(setup, teardown string) {
	t.then(func() { t.owed = teardown })
	if setup != "" {
		t.hook(setup, "")
	}
	t.then(t.settleDebt)
}

func (t *test) settleDebt() {
	if teardown := t.owed; teardown != "" {
		t.register(func() { t.hook(teardown, "") })
	}
	t.owed = ""
}

func (t *test) register(hook func()) {
	if t.TearDownFirst {
		t.first = append(t.first, hook)
	} else {
		t.cleanups = append(t.cleanups, hook)
	}
}

func (t *test) hasPaused() bool {
	for _, sub := range t.subtests {
		if sub.parallel {
			return true
		}
	}
	return false
}

// runTop runs the last of a list of hooks or cleanups, and takes it off the list.
func (t *test) runTop(list *[]func()) {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	last()
	t.drain()
}

func (t *test) hook(name, detail string) {
	setup := strings.HasPrefix(name, "Setup") || name == "BeforeTest"
	if t.Hooks == AllHooks || t.Hooks == SetupHooks && setup || t.Hooks == TeardownHooks && !setup {
		t.call(name+detail, t.steps[name])
	}
}

func (t *test) call(place string, steps []Step) {
	t.then(func() { t.note(place) })
	for i, step := range steps {
		at, step := fmt.Sprint(place, ".", i), step
		t.then(func() { t.do(at, step) })
	}
	t.then(func() { t.note(place + " returns") })
}

func (t *test) start() {
	t.call("Body", t.steps["Body"])
	t.advance()
}

// advance runs t until it pauses or has been torn down.
func (t *test) advance() {
	t.paused = false
	if t.drain(); t.paused {
		return
	}
	for t.finishing = true; len(t.first) > 0 && !t.hasPaused(); {
		t.runTop(&t.first)
	}
	t.cleanups = append(t.cleanups, t.first...)
	for _, sub := range t.subtests {
		if sub.paused {
			sub.advance()
		}
	}
	t.unwinding, t.cancelled = true, true
	for len(t.cleanups) > 0 {
		t.runTop(&t.cleanups)
	}
	t.report()
}

func (t *test) drain() {
	for len(t.todo) > 0 && !t.paused {
		next := t.todo[0]
		t.todo = t.todo[1:]
		next()
	}
}

// exit ends the hook, body or cleanup that is running, and all setup after it.
func (t *test) exit() {
	t.todo = nil
	if t.failed {
		t.settleDebt()
	}
	t.owed = ""
}

func (t *test) note(place string) {
	e := Event{Place: place, Failed: t.failed, Cancelled: t.Contexts && t.isCancelled(), Below: t.below}
	if t.instance != t.name {
		e.Instance, t.instance = t.instance, t.name
	}
	key := t.name
	if t.process != nil {
		key = Key(t.name, t.process.test)
	}
	t.events[key] = append(t.events[key], e)
	for p := t.parent; p != nil; p = p.parent {
		p.below++
	}
}

func (t *test) isCancelled() bool { return t != nil && (t.cancelled || t.parent.isCancelled()) }

func (t *test) log(message string) {
	if t.process.speaksFor(t) {
		t.process.messages = append(t.process.messages, message)
	} else {
		t.messages = append(t.messages, message)
	}
}

func (t *test) fail(message string) {
	t.log(message)
	for ; t != nil; t = t.parent {
		t.failed = true
	}
}

func (t *test) verdict() string {
	switch {
	case t.failed:
		return "FAIL"
	case t.skipped:
		return "SKIP"
	}
	return "PASS"
}

func (t *test) report() {
	if p := t.process; p.speaksFor(t) {
		if t.name == p.test {
			p.verdict = t.verdict()
		}
		return
	} else if p != nil {
		delete(p.open, t)
	}
	t.reports[t.name] = child.Report{Verdict: t.verdict(), Messages: t.messages}
}

func (t *test) stats() string {
	var results []string
	for _, m := range t.subtests {
		tests := []*test{m}
		if m.name == t.name+"/"+Table && len(m.subtests) > 0 {
			tests = m.subtests
		}
		for _, test := range tests {
			if name := strings.TrimPrefix(test.name, t.name+"/"); strings.HasPrefix(name, "Test") {
				results = append(results, name+" "+test.verdict())
			}
		}
	}
	sort.Strings(results)
	return fmt.Sprint(results)
}
