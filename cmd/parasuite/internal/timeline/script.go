package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A script writes the steps of one test, from its start to its end.
type script struct {
	*Test
	now   time.Time
	phase Phase       // of work that no span covers
	spans []Span      // those that say what work is and have yet to begin, by their start
	begun []Span      // those that have begun, the latest last
	cuts  []time.Time // where those start and end, from now on
	marks []Step      // the acquiring and releasing that is yet to be written

	teardown time.Time // the start of its first span of that phase, if it has one
}

func newScript(t *Test, spans []Span) *script {
	s := &script{Test: t, now: t.Start, phase: Body}
	if t.Isolated {
		s.phase = Setup // Its process has to start.
	}
	for _, span := range spans {
		start, end := time.Unix(0, span.Start), time.Unix(0, span.End)
		if span.Phase == "hold" {
			s.marks = append(s.marks, Step{Op: Acquire, Start: start, Name: span.Name, Size: span.Size}, Step{Op: Release, Start: end, Name: span.Name})
		} else if _, ok := phases[span.Phase]; ok && (span.Phase != "parallel" || !t.Parallel()) {
			s.spans, s.cuts = append(s.spans, span), append(s.cuts, start, end)
		}
	}
	for _, mark := range s.marks {
		s.cuts = append(s.cuts, mark.Start)
	}
	slices.SortStableFunc(s.spans, func(a, b Span) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	if i := slices.IndexFunc(s.spans, func(span Span) bool { return phases[span.Phase].Phase == Teardown }); i >= 0 {
		s.teardown = time.Unix(0, s.spans[i].Start)
	}
	slices.SortFunc(s.cuts, time.Time.Compare)
	slices.SortStableFunc(s.marks, func(a, b Step) int { return a.Start.Compare(b.Start) })
	return s
}

// phases says what the library's spans are, by their own name for it.
var phases = map[string]Step{
	"setup": {Phase: Setup}, "body": {Phase: Body}, "teardown": {Phase: Teardown},
	"fixture": {Phase: Waiting}, "limit": {Op: Queue, Phase: Waiting},
	// This counts only for a subtest in an isolated test, whose pause go test does not see.
	"parallel": {Op: Queue, Phase: Waiting},
}

func (s *script) write() {
	children := s.Children
	if s.Parallel() {
		children = s.pause(children)
	}
	// Examples and fuzz tests come after the last parallel test.
	late := slices.IndexFunc(children, func(c *Test) bool { return s.Parent == nil && !strings.HasPrefix(c.Name, "Test") })
	if late < 0 {
		late = len(children)
	}
	s.run(children[:late])
	if late == len(children) {
		s.work(s.join(s.End))
	} else {
		s.join(children[late].Start)
		s.run(children[late:])
		s.work(s.End)
	}
	for _, mark := range s.marks {
		s.add(mark, s.now)
	}
}

// pause writes the steps up to the end of the pause, and returns the children
// that come after it.
func (s *script) pause(children []*Test) []*Test {
	// No limit is held across a pause. It can look so, because go test notes the
	// time of an event a little after the library does.
	marks := s.marks
	s.marks = nil
	early, _ := slices.BinarySearchFunc(children, s.Pause, func(c *Test, at time.Time) int { return c.Start.Compare(at) })
	s.run(children[:early])
	s.work(s.Pause)
	resume := s.Resume
	if resume.IsZero() {
		resume = s.End
	}
	s.add(Step{Op: Pause, Phase: Waiting}, resume)
	s.marks = marks
	return children[early:]
}

func (s *script) run(children []*Test) {
	for _, c := range children {
		overlaps := c.Start.Before(s.now)
		s.Concurrent = s.Concurrent || overlaps
		s.work(c.Start)
		switch {
		case c.Parallel():
			s.add(Step{Op: Run, Phase: Subtests, Child: c}, c.Pause)
		case overlaps:
			s.work(c.End)
		default:
			s.add(Step{Op: Run, Phase: Subtests, Child: c}, c.End)
		}
	}
}

// join writes the end of the body and the wait for parallel children, which are
// over by end. It returns the time at which the work that follows them is over.
//
// No event marks the end of a body, or of cleanups: the first child to resume
// may have waited for a slot, and so may a sequential test before its verdict.
// But Elapsed covers the body and the cleanups, and neither of those waits.
func (s *script) join(end time.Time) time.Time {
	first, last, ok := s.parallelChildren()
	if !ok {
		s.work(s.teardownStart(end))
		s.add(Step{Op: Join, Phase: Subtests}, s.now) // for a replay in which there are some
		s.phase = Teardown
		return end
	}
	rest, cleanups := s.Elapsed-s.Active(), end.Sub(last)
	if s.Parent == nil || s.Result == gotest.Unfinished {
		rest = first.Sub(s.now) + cleanups
	}
	if !s.Parallel() {
		cleanups = min(cleanups, max(rest, 0))
	}
	s.work(s.now.Add(min(rest-cleanups, first.Sub(s.now))))
	s.add(Step{Op: Join, Phase: Subtests}, last)
	s.phase = Teardown
	return last.Add(cleanups)
}

// teardownStart returns when the library began to tear the test down, or else end.
func (s *script) teardownStart(end time.Time) time.Time {
	if s.teardown.IsZero() || end.Before(s.teardown) {
		return end
	}
	return s.teardown
}

// parallelChildren returns when the first of them resumed, and the last ended.
func (t *Test) parallelChildren() (first, last time.Time, ok bool) {
	for _, c := range t.Children {
		if c.Resume.IsZero() {
			continue
		}
		if !ok || c.Resume.Before(first) {
			first, ok = c.Resume, true
		}
		if c.End.After(last) {
			last = c.End
		}
	}
	return first, last, ok
}

// work writes steps from now until a time, one for each phase.
func (s *script) work(until time.Time) {
	for s.mark(); s.now.Before(until); s.mark() {
		for len(s.cuts) > 0 && !s.cuts[0].After(s.now) {
			s.cuts = s.cuts[1:]
		}
		end := until
		if len(s.cuts) > 0 && s.cuts[0].Before(until) {
			end = s.cuts[0]
		}
		s.add(s.doing(), end)
	}
}

func (s *script) mark() {
	for ; len(s.marks) > 0 && !s.marks[0].Start.After(s.now); s.marks = s.marks[1:] {
		s.add(s.marks[0], s.now)
	}
}

// doing returns a step for the innermost span that covers the present.
func (s *script) doing() Step {
	now := s.now.UnixNano()
	for ; len(s.spans) > 0 && s.spans[0].Start <= now; s.spans = s.spans[1:] {
		s.begun = append(s.begun, s.spans[0])
		if s.phase == Setup && s.spans[0].Phase == "body" && s.spans[0].Test == s.Name {
			s.phase = Body
		}
	}
	for ; len(s.begun) > 0; s.begun = s.begun[:len(s.begun)-1] {
		if span := s.begun[len(s.begun)-1]; now < span.End {
			step := phases[span.Phase]
			step.Name = span.Name
			return step
		}
	}
	return Step{Phase: s.phase}
}

// add appends a step that lasts from now until end, if that is later.
func (s *script) add(step Step, end time.Time) {
	step.Start = s.now
	if end.After(s.now) {
		s.now = end
	}
	step.End = s.now
	s.Steps = append(s.Steps, step)
}
