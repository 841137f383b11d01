package gotest

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
	"time"
)

// An Event is a line of go test -json.
type Event struct {
	Time        time.Time `json:",omitzero"`
	Action      string
	Package     string  `json:",omitempty"`
	Test        string  `json:",omitempty"`
	Elapsed     float64 `json:",omitempty"`
	Output      string  `json:",omitempty"`
	FailedBuild string  `json:",omitempty"`
}

// Parse reads the saved output of go test -json for one package.
func Parse(r io.Reader) *Run {
	s := newStream()
	for e := range events(r) {
		s.add(e)
	}
	return s.end(nil)
}

// events yields the events in r. A line that is not one counts as output.
func events(r io.Reader) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, 1<<31-1)
		for lines.Scan() {
			var e Event
			if json.Unmarshal(lines.Bytes(), &e) != nil {
				e = Event{Action: "output", Output: lines.Text() + "\n"}
			}
			if !yield(e) {
				return
			}
		}
	}
}

// A stream turns events into a [Run].
type stream struct {
	run     Run
	latest  map[string]*Test   // by name
	outputs map[*Test]*excerpt // nil stands for the package
	races   map[*Test]*excerpt // the reports that are being printed, by [Race.Test]
	crash   *lastWords
	summed  bool // the binary has printed its PASS or FAIL
	// unsure has the tests whose verdict is known only from a line, which the test
	// could have printed itself.
	unsure map[*Test]bool
}

// lastWords is output that begins as the runtime's report of a crash does.
type lastWords struct {
	test *Test
	excerpt
}

const (
	maxRaces  = 1000
	raceStart = "WARNING: DATA RACE\n"
)

var (
	framing  = regexp.MustCompile(`^(=== (RUN|PAUSE|CONT|ATTR|ARTIFACTS) |(ok  |FAIL|\?   )\t)`)
	verdict  = regexp.MustCompile(`^--- (PASS|FAIL|SKIP): (\S+) \(`)
	lastWord = regexp.MustCompile(`^(panic: |fatal error: |SIG[A-Z]+: )`)
	badFlag  = regexp.MustCompile(`^(flag provided but not defined: |flag needs an argument: |invalid (boolean )?value .* for (flag )?-|testing: invalid regexp )`)
)

const timedOut = "panic: test timed out after "

func newStream() *stream {
	return &stream{latest: map[string]*Test{}, outputs: map[*Test]*excerpt{}, races: map[*Test]*excerpt{}, unsure: map[*Test]bool{}}
}

func (s *stream) add(e Event) {
	if !e.Time.IsZero() {
		s.run.End = e.Time
	}
	switch t := s.latest[e.Test]; {
	case e.Action == "output" || e.Action == "build-output":
		s.output(t, e)
	case e.Action == "run":
		s.start(e)
	case t != nil:
		s.update(t, e)
	case e.Action == "start":
		s.run.Start = e.Time
	case e.FailedBuild != "":
		s.run.Ending = NotBuilt
	case e.Test == "":
		s.run.Passed = e.Action == "pass" || e.Action == "skip"
	}
}

func (s *stream) start(e Event) {
	t := &Test{Name: e.Test, Parent: s.parentOf(e.Test), Start: e.Time}
	if t.Parent != nil {
		t.Parent.Children = append(t.Parent.Children, t)
	}
	s.run.Tests = append(s.run.Tests, t)
	s.latest[t.Name], s.summed = t, false
	s.survive()
}

// parentOf finds the parent of a test that is starting. A subtest's own name
// may hold slashes, so that is the longest prefix that is running.
func (s *stream) parentOf(name string) *Test {
	for i := strings.LastIndexByte(name, '/'); i > 0; i = strings.LastIndexByte(name[:i], '/') {
		if t := s.latest[name[:i]]; t != nil && t.running() {
			return t
		} else if s.unsure[t] {
			s.reopen(t)
			return t
		}
	}
	return nil
}

// reopen takes back the verdict of a test that has shown a sign of life since.
func (s *stream) reopen(t *Test) {
	if s.unsure[t] {
		t.Result = Unfinished
		delete(s.unsure, t)
	}
}

func (s *stream) update(t *Test, e Event) {
	switch e.Action {
	case "pause":
		t.Pause = e.Time
		s.reopen(t)
	case "cont":
		t.Resume = e.Time
	case "pass", "fail", "skip":
		t.Elapsed = time.Duration(e.Elapsed * float64(time.Second))
		s.finish(t, Result(e.Action), e.Time)
		if delete(s.unsure, t); t.Result != Fail {
			delete(s.outputs, t)
		}
	}
}

// finish ends t, unless it has ended.
func (s *stream) finish(t *Test, result Result, at time.Time) {
	if t.Result == Unfinished {
		t.End = at
	}
	if t.Result = result; s.crash != nil && s.crash.test == t {
		s.survive() // It lived to get its verdict.
	}
}

// survive takes what looked like last words for ordinary output.
func (s *stream) survive() {
	if s.crash != nil {
		s.outputOf(s.crash.test).add(s.crash.String())
		s.crash = nil
	}
}

func (s *stream) outputOf(t *Test) *excerpt {
	if s.outputs[t] == nil {
		s.outputs[t] = new(excerpt)
	}
	return s.outputs[t]
}

func (s *stream) output(t *Test, e Event) {
	switch m := verdict.FindStringSubmatch(e.Output); {
	case t != nil && m != nil && m[2] == t.Name:
		// The go command holds back the event for a verdict until the next test
		// stirs, which may be after the parent's cleanups. The line comes at once.
		s.reopen(t)
		s.finish(t, Result(strings.ToLower(m[1])), e.Time)
		s.unsure[t] = true
	case t == nil && (e.Output == "PASS\n" || e.Output == "FAIL\n"):
		s.summed, s.run.Rounds = true, s.run.Rounds+1
		s.survive()
	case !framing.MatchString(e.Output):
		s.text(t, e.Output)
	}
}

// text keeps a line that a test, or the runtime, has printed.
func (s *stream) text(t *Test, line string) {
	if t != nil && t.Result != Unfinished {
		t = nil
	}
	if s.crash == nil && lastWord.MatchString(line) || strings.HasPrefix(line, timedOut) {
		s.survive()
		s.crash = &lastWords{test: t}
	}
	if s.crash != nil && s.crash.test == t {
		s.crash.add(line)
	} else {
		s.outputOf(t).add(line)
	}
	s.followRace(t, line)
}

// followRace collects the reports of the race detector. One from a test's own
// process is indented, as all is that a test logs.
func (s *stream) followRace(t *Test, line string) {
	text := strings.TrimLeft(line, " ")
	if text == raceStart && line != text && t != nil {
		s.races[t] = new(excerpt)
	} else if strings.HasSuffix(line, raceStart) {
		s.races[nil] = new(excerpt)
	}
	if s.races[t] == nil {
		t = nil
	}
	if report := s.races[t]; report != nil && !strings.HasPrefix(text, "==================") {
		report.add(line)
	} else if delete(s.races, t); report != nil && len(s.run.Races) < maxRaces {
		s.run.Races = append(s.run.Races, Race{report.String(), t})
	}
}

// end returns the run. The cause is why it was stopped, if it was.
func (s *stream) end(cause error) *Run {
	if s.run.Passed {
		s.survive()
	} else if s.crash != nil {
		s.run.Crash = s.crash.String()
	}
	if errors.Is(cause, errHung) {
		s.run.End = time.Now()
	}
	for _, t := range s.run.Tests {
		if t.Output = s.outputs[t].String(); t.Result == Unfinished {
			t.End = s.run.End
		}
	}
	s.run.Output, s.run.Ending = s.outputs[nil].String(), s.ending(cause)
	s.run.Passed = s.run.Passed && s.run.Ending == Finished
	return &s.run
}

func (s *stream) ending(cause error) Ending {
	switch {
	case errors.Is(cause, errHung):
		return Hung
	case cause != nil:
		return Interrupted
	case s.run.Ending == NotBuilt:
		return NotBuilt
	case strings.HasPrefix(s.run.Crash, timedOut):
		return TimedOut
	case !s.summed && !s.run.Passed, len(s.run.Running()) > 0:
		return Crashed
	}
	return Finished
}
