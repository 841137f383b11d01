package profile

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// A sketch is a run that a test makes up, on two cores. Its times are in seconds.
type sketch struct {
	run    gotest.Run
	spans  []timeline.Span
	byName map[string]*gotest.Test
}

func at(second int) time.Time { return time.Unix(int64(1000+second), 0) }

// test adds a sequential test. If it has a kind, the library ran it.
func (s *sketch) test(name, kind string, start, end int) *gotest.Test {
	t := &gotest.Test{Name: name, Result: gotest.Pass, Start: at(start), End: at(end)}
	if s.byName == nil {
		s.byName, s.run = map[string]*gotest.Test{}, gotest.Run{Start: at(0), Passed: true}
	}
	if i := strings.LastIndex(name, "/"); i > 0 {
		t.Parent = s.byName[name[:i]]
		t.Parent.Children = append(t.Parent.Children, t)
	}
	if s.byName[name], s.run.Tests = t, append(s.run.Tests, t); t.End.After(s.run.End) {
		s.run.End = t.End
	}
	if kind != "" {
		s.span(timeline.Span{Test: name, Kind: kind, Phase: "body"}, start, end)
	}
	return t
}

func (s *sketch) span(span timeline.Span, start, end int) {
	span.Start, span.End = at(start).UnixNano(), at(end).UnixNano()
	s.spans = append(s.spans, span)
}

// suite adds the entry function TestS, which runs a suite with the options in span.
func (s *sketch) suite(span timeline.Span, end int) {
	s.test("TestS", "", 0, end)
	span.Test, span.Kind, span.Phase = "TestS", "suite", "suite"
	s.span(span, 0, end)
}

func (s *sketch) report() string { return cause{slots: 2}.pkg(&s.run, s.spans).text() }

// want checks that the report has each text, or lacks it if it starts with "!".
func (s *sketch) want(t *testing.T, texts ...string) {
	t.Helper()
	report := s.report()
	for _, text := range texts {
		if part, lacks := strings.CutPrefix(text, "!"); strings.Contains(report, part) == lacks {
			t.Errorf("want %q in:\n%s", text, report)
		}
	}
}

func TestRemedyFollowsTheOptions(t *testing.T) {
	both := []string{"TestA", "TestB"}
	for name, tt := range map[string]struct {
		options timeline.Span
		want    []string
	}{
		"none":     {timeline.Span{}, []string{"saves 1.00 s: a suite's tests", "add Options.Isolate if", "up to 2.00 s: tests wait", "set Options.Synctest if all"}},
		"Isolate":  {timeline.Span{Isolate: true}, []string{"set Options.Parallel; safe only if these tests share nothing outside their processes", "!Options.Isolate"}},
		"Ordered":  {timeline.Span{Ordered: true}, []string{"in place of Options.Ordered; safe only once no test depends on another"}},
		"Serial":   {timeline.Span{Isolate: true, Parallel: true, Serial: both}, []string{"in the first process: TestS/TestA, TestS/TestB", "!set Options.Isolate"}},
		"Synctest": {timeline.Span{Synctest: true}, []string{"!Options.Synctest"}},
	} {
		t.Run(name, func(t *testing.T) {
			var s sketch
			s.suite(tt.options, 2)
			s.test("TestS/TestA", "test", 0, 1)
			s.test("TestS/TestB", "test", 1, 2)
			s.want(t, tt.want...)
		})
	}
}

func TestBusyTestsAreNotToldToUseFakeTime(t *testing.T) {
	var s sketch
	s.suite(timeline.Span{}, 2)
	s.test("TestS/TestA", "test", 0, 2)
	s.run.Samples = []gotest.Sample{{Time: at(0)}, {Time: at(2), CPU: time.Second}}
	s.want(t, "is the floor", "!Options.Synctest")
}

// The CPU time of each process arrives during the next test's setup, or after the suite.
func TestBusyIsolatedTestsAreNotToldToUseFakeTime(t *testing.T) {
	for cpu, want := range map[time.Duration]string{time.Second: "!Options.Synctest", time.Millisecond: "Options.Synctest"} {
		var s sketch
		s.suite(timeline.Span{Isolate: true}, 8)
		s.run.Samples = []gotest.Sample{{Time: at(0)}}
		for i, name := range []string{"TestS/TestA", "TestS/TestB"} {
			s.test(name, "", 4*i, 4*i+4)
			s.span(timeline.Span{Process: name, Test: name, Kind: "test", Phase: "body"}, 4*i+1, 4*i+3)
			s.span(timeline.Span{Process: name, Test: name, Kind: "test", Phase: "teardown", Name: "TearDownTest"}, 4*i+3, 4*i+4)
			s.run.Samples = append(s.run.Samples,
				gotest.Sample{Time: at(4*i + 3), CPU: time.Duration(i) * cpu},
				gotest.Sample{Time: at(4*i + 4), CPU: time.Duration(i) * cpu},
				gotest.Sample{Time: at(4*i + 4).Add(50 * time.Millisecond), CPU: time.Duration(i+1) * cpu})
		}
		s.want(t, want)
	}
}

// The option applies to the whole suite, and so also to the tests that do not wait.
func TestFakeTimeSaysWhatQuickTestsNeed(t *testing.T) {
	var s sketch
	s.suite(timeline.Span{}, 2)
	s.test("TestS/TestSleeps", "test", 0, 2)
	s.want(t, "it needs Go 1.25\n")
	s.test("TestS/TestQuick", "test", 2, 2)
	s.test("TestS/TestQuick/case", "subtest", 2, 2)
	s.want(t, "it needs Go 1.25, and tables in place of subtests\n")
	paused := s.test("TestS/TestPauses", "test", 2, 2)
	paused.Pause, paused.Resume = at(2), at(2)
	s.want(t, ", and Options.Parallel in place of s.Parallel()\n")
}

func TestRowsFollowTheirSuite(t *testing.T) {
	var s sketch
	s.suite(timeline.Span{Slots: 4}, 4)
	s.test("TestS/TestTable", "table", 0, 4)
	for i := range 4 {
		s.test(fmt.Sprint("TestS/TestTable/", i), "test", i, i+1)
	}
	s.want(t, "saves 3.00 s: a suite's tests run one after another: TestS\n      set Options.Parallel;", "!the subtests of", "!in place of subtests")
}

func TestTableIsOfferedWhereRowsWouldOverlap(t *testing.T) {
	for want, options := range map[string][]timeline.Span{
		"in each, or make them the rows of a table;":                          {{Parallel: true}},
		"in each, or make them the rows of a table and set Options.Parallel;": {{}, {Isolate: true}},
		"in each;": {{Ordered: true}, {Parallel: true, Serial: []string{"TestA"}}},
	} {
		for _, span := range options {
			var s sketch
			s.suite(span, 2)
			s.test("TestS/TestA", "test", 0, 2)
			s.test("TestS/TestA/one", "subtest", 0, 1)
			s.test("TestS/TestA/two", "subtest", 1, 2)
			s.want(t, want)
			s.spans = s.spans[1:] // as after a crash
			s.want(t, "in each;")
		}
	}
}

func TestIsolatedTestsRepeatSetupSuite(t *testing.T) {
	var s sketch
	s.suite(timeline.Span{Isolate: true}, 8)
	for i, name := range []string{"TestS/TestA", "TestS/TestB"} {
		s.test(name, "", 4*i, 4*i+4)
		s.span(timeline.Span{Process: name, Test: "TestS", Kind: "suite", Phase: "suite", Slots: 1}, 4*i, 4*i+4)
		s.span(timeline.Span{Process: name, Test: "TestS", Kind: "suite", Phase: "setup", Name: "SetupSuite"}, 4*i, 4*i+3)
		s.span(timeline.Span{Process: name, Test: name, Kind: "test", Phase: "body"}, 4*i+3, 4*i+4)
	}
	s.want(t, "saves 3.00 s: most of the time in TestS is hooks: SetupSuite takes 6.00 s in all", "suite.NewSharedFixture",
		"0.00 s    3.00 s    1.00 s    0.00 s  TestS/TestA", "!do it once in SetupSuite")
}

func TestTestifyGetsOnlyMigrate(t *testing.T) {
	var s sketch
	for i, entry := range []string{"TestS", "TestT"} {
		s.test(entry, "", 4*i, 4*i+4)
		s.test(entry+"/TestA", "", 4*i, 4*i+4)
		s.test(entry+"/TestA/one", "", 4*i, 4*i+2)
		s.test(entry+"/TestA/two", "", 4*i+2, 4*i+4)
	}
	s.want(t, "saves 4.00 s: a testify suite's tests run one after another: TestS, TestT\n      run parasuite migrate -parallel -verify", "!Parallel()", "!Options.")
}

// The command expects two slots, but the tests' process has other numbers.
func TestSlotsComeFromTheTests(t *testing.T) {
	waves := func(s *sketch, prefix string, slots int) {
		for i := range 12 {
			test := s.test(fmt.Sprint(prefix, i), "", 0, i/slots+1)
			test.Pause, test.Resume = at(0), at(i/slots)
		}
	}
	for _, slots := range []int{1, 2, 6} {
		var plain sketch
		waves(&plain, "Test", slots)
		plain.want(t, fmt.Sprintf("of which there are %d,", slots), "use go test -parallel 16;")
	}
	var enough, library sketch
	waves(&enough, "Test", 12)
	enough.want(t, "nothing to gain")
	library.suite(timeline.Span{Parallel: true, Slots: 4}, 3)
	waves(&library, "TestS/Test", 4)
	library.want(t, "of which there are 4,", "suite.DefaultParallel(16)")
}

// BenchmarkAnalysis shows that the analysis takes time in proportion to the tests: ns/test stays level.
func BenchmarkAnalysis(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var s sketch
			s.suite(timeline.Span{}, n)
			s.test("TestS/TestA", "test", 0, n)
			for i := range n {
				s.test(fmt.Sprint("TestS/TestA/", i), "subtest", i, i+1)
				s.span(timeline.Span{Test: "TestS/TestA", Kind: "test", Phase: "fixture", Name: "f"}, i, i)
			}
			for b.Loop() {
				s.report()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/test")
		})
	}
}
