package isolate

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
)

// A relay turns a child's output into subtests, messages and verdicts of this process.
type relay struct {
	test    *mirror            // the isolated test itself
	open    map[string]*mirror // it and its subtests that have no verdict yet, by name
	current *mirror            // the one that output belongs to
	printer printer

	verdict  string // of the test, or else the skip or failure above it that kept it from running
	complete bool   // the entry function has its verdict
	started  bool   // the child has reached the test
}

// A mirror is a test of this process that stands for one of the child's.
type mirror struct {
	name     string
	t        *testing.T
	parent   *mirror
	subtests map[*mirror]bool // those that are open
	paused   bool

	skip chan bool     // ends it
	done chan struct{} // closed when its t.Run has returned
}

func newRelay(t *testing.T) *relay {
	test := &mirror{name: t.Name(), t: t, subtests: map[*mirror]bool{}}
	return &relay{test: test, open: map[string]*mirror{test.name: test}, current: test, printer: printer{test: t, verbose: flags.Verbose()}}
}

// read relays output up to its end.
func (r *relay) read(output io.Reader) {
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, longestLine)
	lines.Split(splitLines)
	for lines.Scan() && lines.Text() != endOfOutput {
		line := lines.Text()
		if e, ok := parseEvent(line); ok && r.apply(e) {
			continue
		}
		if !r.complete || !isSummary(line) {
			r.printer.print(r.current.t, strings.TrimPrefix(line, frame))
		}
	}
}

// apply acts on an event, and reports whether it is about a test that it knows.
func (r *relay) apply(e event) bool {
	m := r.open[e.test]
	switch {
	case e.test == "" || isWithin(r.test.name, e.test):
		r.current = r.test
		r.applyAbove(e)
		return e.action != "ARTIFACTS"
	case !isWithin(e.test, r.test.name):
		return false
	case e.action == "RUN":
		r.current = r.start(e.test)
	case m == nil:
		r.current = r.test // a late message, which Go too gives to a test above
	case e.isVerdict():
		r.current = m.parent
		r.end(m, e.action)
	default:
		r.current, m.paused = m, e.action == "PAUSE" || m.paused && e.action != "CONT"
		e.addAttribute(m.t)
	}
	return e.action != "ARTIFACTS"
}

// applyAbove acts on an event of the isolated test or of a test above it.
func (r *relay) applyAbove(e event) {
	if e.test == r.test.name {
		r.started = true
		e.addAttribute(r.test.t)
	}
	if !e.isVerdict() {
		return
	}
	if e.action == "FAIL" || r.verdict == "" && (e.action == "SKIP" || e.test == r.test.name) {
		r.verdict = e.action
	}
	r.complete = r.complete || !strings.Contains(e.test, "/")
}

// start starts a subtest, which stays open until its verdict comes.
func (r *relay) start(name string) *mirror {
	parent := r.parentOf(name)
	m := &mirror{name: name, parent: parent, subtests: map[*mirror]bool{}, skip: make(chan bool, 1), done: make(chan struct{})}
	started := make(chan *testing.T)
	go func() {
		defer close(m.done)
		parent.t.Run(strings.TrimPrefix(name, parent.t.Name()+"/"), func(t *testing.T) {
			if started <- t; <-m.skip {
				t.SkipNow()
			}
		})
	}()
	select {
	case m.t = <-started:
	case <-m.done: // under -failfast Go starts no more, so the parent speaks for it
		m.t = parent.t
	}
	r.open[name], parent.subtests[m] = m, true
	return m
}

// parentOf returns the test that has started a subtest. A name may have slashes of its
// own, so that is the nearest one above which is running.
func (r *relay) parentOf(name string) *mirror {
	for {
		name = name[:strings.LastIndexByte(name, '/')]
		if m := r.open[name]; m == r.test || m != nil && !m.paused {
			return m
		}
	}
}

func (r *relay) end(m *mirror, verdict string) {
	r.endSubtests(m)
	if verdict == "FAIL" {
		m.t.Fail()
	}
	m.skip <- verdict == "SKIP"
	<-m.done
	delete(r.open, m.name)
	delete(m.parent.subtests, m)
}

// endSubtests fails the subtests of m that are still open.
func (r *relay) endSubtests(m *mirror) {
	for sub := range m.subtests {
		write(sub.t, "the process has given no verdict for this subtest")
		r.end(sub, "FAIL")
	}
}

// An ending says how a child has ended.
type ending struct {
	state     *os.ProcessState
	whyKilled string
}

// finish gives the test its verdict, and reports whether that is a skip.
func (r *relay) finish(e ending, fail func(message string)) (skipped bool) {
	r.endSubtests(r.test)
	problem := r.problem(e)
	if r.verdict == "FAIL" || problem != "" {
		r.test.t.Fail()
	}
	r.printer.close()
	if problem != "" {
		fail(problem)
	}
	return r.verdict == "SKIP"
}

// problem says what has gone wrong with the process, beyond a test that has failed.
func (r *relay) problem(e ending) string {
	switch status := e.state.ExitCode(); {
	case e.whyKilled != "":
		return "the test's process was killed, since " + e.whyKilled
	case status == 0 && !r.started && r.verdict == "":
		return "the test's process has ended without running it: TestMain and the entry function must reach the same test, under the same name, in every process"
	case !r.complete || r.verdict == "":
		return fmt.Sprintf("the test's process has ended early: %v", e.state)
	case status != 0 && (status != 1 || r.verdict != "FAIL"):
		return fmt.Sprintf("the test's process has failed: %v", e.state)
	}
	return ""
}
