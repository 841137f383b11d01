package profile

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

var (
	update   = flag.Bool("update", false, "rewrite the reports of the recorded runs")
	rerecord = flag.Bool("record", false, "record the runs again, on two idle cores")
)

func TestMain(m *testing.M) {
	gotest.Wrap()
	os.Exit(m.Run())
}

// A cause is some of the tests in testdata/causes_test.go.
type cause struct {
	name    string // follows "Test" or "Example_" in their names
	slots   int
	finding string // a pattern for the first one and its remedy
}

// causes starts with those whose remedy the tests can follow.
var causes = []cause{
	{"Entries", 8, `entry functions .*: TestEntriesB, TestEntriesD, TestEntriesA, TestEntriesE\ncall t\.Parallel`},
	{"Sequential", 2, `a suite's tests .*: TestSequential\nset Options\.Parallel \(with -parallel 4 too`},
	{"Serial", 8, `Serial methods .*: TestSerial/TestC, TestSerial/TestA\n`},
	{"Table", 4, `the subtests of TestTable/TestRows .*\ncall s\.Parallel`},
	{"Slots", 2, `tests wait for a slot.*\nuse go test -parallel 8;`},
	{"Limited", 8, `tests wait for the limit "connections", of size 1.*\nraise "connections" to 4;`},

	{"Testify", 8, `a testify suite's tests .*: TestTestify\nrun parasuite migrate`},
	{"SetupTest", 2, `most of the time in TestSetupTest is hooks: SetupTest .*\n.* G or .*, or use a fixture`},
	{"TearDownTest", 2, `most of the time in TestTearDownTest is hooks: TearDownTest `},
	{"SetupSuite", 2, `most of the time in TestSetupSuite.* is hooks: SetupSuite .*\nuse one fixture`},
	{"Floor", 2, `TestFloorLong is the floor: it takes 0\.8\d s`},
	{"Busy", 2, ""},
}

const followable = 6

func (c cause) pkg(run *gotest.Run, spans []timeline.Span) *pkg {
	return newPkg(recording{target{ImportPath: "example.com/m", TestImports: []string{string(model.Testify)}}, run, spans}, machine{Cores: 2, Slots: c.slots})
}

// inModule makes the working directory a module whose tests are a file of testdata.
func inModule(t testing.TB, file string) {
	source, err := os.ReadFile(filepath.Join("testdata", file))
	check(t, err)
	dir := t.TempDir()
	testkit.WriteModule(t, dir)
	check(t, os.WriteFile(filepath.Join(dir, file), source, 0o600))
	t.Chdir(dir)
}

var advisedSlots = regexp.MustCompile(`use (?:go test )?-parallel (\d+)`)

// run runs the tests of c, which follow the advice if there is any.
func (c cause) run(t testing.TB, advice string, show func(gotest.Event)) (*gotest.Run, []timeline.Span) {
	flags := gotest.Flags{"-count=1", "-run=(?i)^(Test|Example_)" + c.name, "-parallel=" + strconv.Itoa(c.slots)}
	if m := advisedSlots.FindStringSubmatch(advice); m != nil {
		flags = flags.With("parallel", m[1])
	}
	run, spans, err := record(t.Context(), gotest.Command{Package: ".", Flags: flags, Env: []string{"GOMAXPROCS=2", "ADVICE=" + advice}, Progress: show})
	if check(t, err); !run.Passed {
		t.Fatalf("the run failed: %+v", run)
	}
	return run, spans
}

func (c cause) record(t *testing.T, file string) {
	inModule(t, "causes_test.go")
	var events []gotest.Event
	run, spans := c.run(t, "", func(e gotest.Event) { events = append(events, e) })
	check(t, os.WriteFile(file, txtar.Format(&txtar.Archive{Files: []txtar.File{
		{Name: "events", Data: encode(events)}, {Name: "spans", Data: encode(spans)}, {Name: "samples", Data: encode(run.Samples)},
	}}), 0o600))
}

func encode[T any](values []T) []byte {
	var b bytes.Buffer
	for _, v := range values {
		_ = json.NewEncoder(&b).Encode(v)
	}
	return b.Bytes()
}

func decode[T any](t *testing.T, data []byte) (values []T) {
	for line := range bytes.Lines(data) {
		values = append(values, *new(T))
		check(t, json.Unmarshal(line, &values[len(values)-1]))
	}
	return values
}

// TestRecordedRuns reads each recording, whose comment is its report.
func TestRecordedRuns(t *testing.T) {
	for _, c := range causes {
		t.Run(c.name, func(t *testing.T) {
			file, err := filepath.Abs(filepath.Join("testdata", "recorded", strings.ToLower(c.name)+".txtar"))
			if check(t, err); *rerecord {
				c.record(t, file)
			}
			archive, err := txtar.ParseFile(file)
			check(t, err)
			run := gotest.Parse(bytes.NewReader(archive.Files[0].Data))
			run.Samples = decode[gotest.Sample](t, archive.Files[2].Data)
			p := c.pkg(run, decode[timeline.Span](t, archive.Files[1].Data))
			if !c.isOnly(p) {
				t.Errorf("want only the finding %#q, got:\n%s", c.finding, p.text())
			}
			if *update || *rerecord {
				archive.Comment = []byte(p.text())
				check(t, os.WriteFile(file, txtar.Format(archive), 0o600))
			} else if p.text() != string(archive.Comment) {
				t.Errorf("got:\n%swant:\n%s", p.text(), archive.Comment)
			}
		})
	}
}

// TestMachineWasBusy has four tests that each get a quarter of a core, two at a time.
func TestMachineWasBusy(t *testing.T) {
	for idle, want := range map[time.Duration]string{
		0:               "0.5 of 2 cores busy, and other processes took 1.5\n  nothing to gain from more overlap: the cores were busy",
		3 * time.Second: "0.5 of 2 cores busy\n  saves 1.00 s: tests wait for a slot",
	} {
		run := &gotest.Run{Start: at(0), End: at(2), Passed: true}
		run.Samples = []gotest.Sample{{Time: at(0), Idle: time.Hour}, {Time: at(2), CPU: time.Second, Idle: time.Hour + idle}}
		for i := range 4 {
			run.Tests = append(run.Tests, &gotest.Test{Name: fmt.Sprint("Test", i), Result: gotest.Pass, Start: at(0), Pause: at(0), Resume: at(i / 2), End: at(i/2 + 1)})
		}
		if got := (cause{slots: 2}).pkg(run, nil).text(); !strings.Contains(got, want) {
			t.Errorf("got:\n%swant:\n%s", got, want)
		}
	}
}

func (c cause) isOnly(p *pkg) bool {
	if c.finding == "" {
		return len(p.Findings) == 0 && strings.Contains(p.NoGain(), "busy")
	}
	// The tests stand in for work by sleeping, which also brings the finding on fake time.
	others := filter(p.Findings, func(f finding) bool { return !strings.Contains(f.Remedy, "Synctest") })
	return len(others) == 1 && regexp.MustCompile("^"+c.finding).MatchString(adviceOf(p))
}

func adviceOf(p *pkg) string { return fmt.Sprintln(p.Findings[0].Cause + "\n" + p.Findings[0].Remedy) }

// BenchmarkFirstFinding profiles some tests, follows the first finding and runs
// them again. It reports the time that was saved as a share of the estimate.
func BenchmarkFirstFinding(b *testing.B) {
	inModule(b, "causes_test.go")
	for _, c := range causes[:followable] {
		b.Run(c.name, func(b *testing.B) {
			var saved, estimated float64
			for b.Loop() {
				before := c.pkg(c.run(b, "", nil))
				if len(before.Findings) == 0 {
					b.Fatalf("no finding:\n%s", before.text())
				}
				after, _ := c.run(b, adviceOf(before), nil)
				saved += (before.Duration() - after.Duration()).Seconds()
				estimated += before.Findings[0].Saves.Seconds()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(saved/estimated, "saved/estimated")
		})
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
