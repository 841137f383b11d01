package gotest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	Wrap()
	if witness := os.Getenv("RUN_UNTIL_KILLED"); witness != "" {
		_, _ = Command{Package: "./testdata/fixture", Flags: Flags{"-vet=off", "-run=TestHang"}, Env: []string{"WITNESS=" + witness}}.Run(context.Background())
		return
	}
	os.Exit(m.Run())
}

// fixture returns the command that runs testdata/fixture.
func fixture(t *testing.T, flags ...string) Command {
	// Reading the file ties the cached result of these tests to it.
	if _, err := os.ReadFile("testdata/fixture/fixture_test.go"); err != nil {
		t.Fatal(err)
	}
	return Command{Package: "./testdata/fixture", Flags: append(Flags{"-count=1", "-vet=off", "-ldflags=-s -w"}, flags...)}
}

func mustRun(ctx context.Context, t *testing.T, c Command) *Run {
	t.Helper()
	run, err := c.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func describe(tests []*Test) string {
	var words []string
	for _, t := range tests {
		words = append(words, t.Name+":"+string(t.Result))
		if t.Parent != nil {
			words[len(words)-1] += "<" + t.Parent.Name
		}
	}
	return strings.Join(words, " ")
}

func TestEndings(t *testing.T) {
	for _, tc := range []struct {
		name, flags  string
		mode         Mode
		ending       Ending
		tests, crash string
	}{
		{"finished", "-v -run TestTree", Sampled, Finished,
			"TestTree:fail TestTree/a:pass<TestTree TestTree/a/b:fail<TestTree TestTree/a/c:skip<TestTree/a", ""},
		{"panic", "-run TestPanic", Sampled, Crashed, "TestPanic:fail", "panic: boom"},
		{"exit", "-run TestExit", Direct, Crashed, "TestExit:", ""},
		{"timeout", "-run TestHang/stuck -timeout=500ms", Direct, TimedOut, "TestHang: TestHang/stuck:<TestHang", "panic: test timed out"},
		{"only built", "-run TestPanic", Built, Finished, "", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			c := fixture(t, strings.Fields(tc.flags)...)
			c.Mode = tc.mode
			run := mustRun(t.Context(), t, c)
			if got := describe(run.Tests); run.Ending != tc.ending || got != tc.tests || !strings.HasPrefix(run.Crash, tc.crash) {
				t.Errorf("got ending %d, %q, crash %q\nwant %+v", run.Ending, got, run.Crash, tc)
			}
			if run.Passed != (tc.mode == Built) || (len(run.Samples) >= 2) != (tc.mode == Sampled) {
				t.Errorf("passed is %v, with %d samples", run.Passed, len(run.Samples))
			}
		})
	}
}

func TestRefusedFlag(t *testing.T) {
	t.Parallel()
	if _, err := fixture(t, "-timeout=soon").Run(t.Context()); err == nil || !strings.Contains(err.Error(), `invalid value "soon"`) {
		t.Errorf("got %v", err)
	}
}

func TestHang(t *testing.T) {
	t.Parallel()
	c := fixture(t, "-run=TestHang")
	c.Patience = 2 * time.Second
	run := mustRun(t.Context(), t, c)
	if got := describe(run.Running()); run.Ending != Hung || got != "TestHang/stuck:<TestHang" {
		t.Errorf("got ending %d, running %q", run.Ending, got)
	}
}

func TestInterruptLeavesNoProcess(t *testing.T) {
	t.Parallel()
	witness, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer witness.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	gone := make(chan error, 1)
	go func() {
		conn, err := witness.Accept()
		if interrupt(); err == nil {
			defer conn.Close()
			_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
			_, err = io.ReadAll(conn)
		}
		gone <- err
	}()
	c := fixture(t, "-run=TestHang")
	c.Env, c.Mode = []string{"WITNESS=" + witness.Addr().String()}, Sampled
	if run := mustRun(ctx, t, c); run.Ending != Interrupted || len(run.Tests) != 3 {
		t.Fatalf("got ending %d, %q", run.Ending, describe(run.Tests))
	}
	if err := <-gone; err != nil {
		t.Errorf("the stray process lives on: %v", err)
	}
}

func TestKillLeavesNoProcess(t *testing.T) {
	t.Parallel()
	witness, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer witness.Close()
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), "RUN_UNTIL_KILLED="+witness.Addr().String())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	conn, err := witness.Accept()
	_ = command.Process.Kill()
	if _ = command.Wait(); err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the stray process lives on")
	}
}

func TestRepeat(t *testing.T) {
	for _, tc := range []struct {
		name, test     string
		repeat         Repeat
		starts, rounds int
	}{
		{"at least", "TestTree", Repeat{Min: 2, Max: 9}, 2, 2},
		{"at most", "TestTree", Repeat{Min: 1, Max: 3, Budget: time.Hour}, 3, 3},
		{"until a crash", "TestPanic", Repeat{Min: 2, Max: 2}, 1, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			c := fixture(t, "-run="+tc.test)
			c.Mode, c.Repeat = Repeated, tc.repeat
			run := mustRun(t.Context(), t, c)
			roots := slices.DeleteFunc(run.Tests, func(t *Test) bool { return t.Parent != nil })
			if len(roots) != tc.starts || run.Rounds != tc.rounds || run.Passed {
				t.Errorf("got %q in %d rounds, and passed is %v", describe(roots), run.Rounds, run.Passed)
			}
		})
	}
}

func TestLongOutputKeepsItsEnds(t *testing.T) {
	t.Parallel()
	output := mustRun(t.Context(), t, fixture(t, "-run=TestFlood")).Tests[0].Output
	if len(output) > 4*excerptSize || !strings.HasPrefix(output, "first\n") || !strings.HasSuffix(output, "last\n") || !strings.Contains(output, "are left out]") {
		t.Errorf("got %d bytes, which begin %.20q", len(output), output)
	}
}

func TestWorkDir(t *testing.T) {
	t.Parallel()
	dir, _ := filepath.Abs("testdata/fixture")
	if got := fixture(t).workDir(); got != dir {
		t.Errorf("got %q, want %q", got, dir)
	}
	if got := fixture(t, "-modfile", "other.mod").workDir(); got != "" {
		t.Errorf("got %q, where a relative path means another file", got)
	}
}

func TestSettingsThatChangeFormats(t *testing.T) {
	t.Setenv("GOFLAGS", "-buildvcs=false -json")
	t.Setenv("GODEBUG", "gotestjsonbuildtext=1")
	UseDefaultFormats()
	if out, err := Go("list", "-f={{.Name}}"); string(out) != "gotest\n" {
		t.Errorf("go list gave %q, %v", out, err)
	}
	name, _ := filepath.Abs("testdata/fixture/fixture_test.go")
	c := fixture(t)
	c.Overlay = map[string][]byte{name: []byte("package fixture\nvar _ = nowhere\n")}
	if run := mustRun(t.Context(), t, c); run.Ending != NotBuilt || !strings.Contains(run.Output, "undefined: nowhere") {
		t.Errorf("got %+v", run)
	}
}

func TestPrintedVerdictEndsNoTest(t *testing.T) {
	for _, line := range []string{"--- FAIL: T (0.00s)", "        --- FAIL: T (0.00s)"} {
		run := Parse(strings.NewReader(`{"Action":"run","Test":"T"}
{"Action":"output","Test":"T","Output":"` + line + `\n"}
{"Action":"run","Test":"T/a"}
{"Action":"pass","Test":"T/a"}
{"Action":"pass","Test":"T"}`))
		if got, want := describe(run.Tests), "T:pass T/a:pass<T"; got != want {
			t.Errorf("after %q: got %s, want %s", line, got, want)
		}
	}
}

func TestFlags(t *testing.T) {
	for _, tc := range []struct{ flags, value, replaced string }{
		{"", "", "-count=1"},
		{"-count 3 -short", "3", "-count=1 -short"},
		{"--test.count=3 -mine x -count=4", "4", "-count=1 -mine x"},
		{"-run -count", "", "-count=1 -run -count"},
		{"-args -count=3", "", "-count=1 -args -count=3"},
		{"-count", "", "-count=1 -count"},
	} {
		flags := Flags(strings.Fields(tc.flags))
		value, _ := flags.Lookup("count")
		if replaced := strings.Join(flags.With("count", "1"), " "); value != tc.value || replaced != tc.replaced {
			t.Errorf("got %q and %q, want %+v", value, replaced, tc)
		}
	}
}

func TestComplete(t *testing.T) {
	t.Setenv("GOFLAGS", ` -buildvcs=false  '-skip=a b' -cover`)
	got, err := Flags{"-cover=false"}.Complete("skip", "cover")
	if want := (Flags{"-skip=a b", "-cover", "-cover=false"}); err != nil || !slices.Equal(got, want) || got.Has("cover") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCheckFindsPackages(t *testing.T) {
	for flags, ok := range map[string]bool{
		"./a": false, "-v ./a": false, "-run X ./a": false, "-mine=1 ./a": false,
		"-mine value": true, "-run X": true, "-v -args a": true,
	} {
		if err := Flags(strings.Fields(flags)).Check(); (err == nil) != ok {
			t.Errorf("%s: got %v", flags, err)
		}
	}
}

func TestLastWordsAreNotALogLine(t *testing.T) {
	run := Parse(strings.NewReader(`{"Action":"run","Test":"A"}
{"Action":"run","Test":"B"}
{"Action":"output","Test":"B","Output":"first\n"}
{"Action":"output","Test":"B","Output":"panic: recovered\n"}
{"Action":"pass","Test":"B"}
{"Action":"output","Test":"A","Output":"fatal error: real\n"}`))
	if run.Ending != Crashed || run.Crash != "fatal error: real\n" {
		t.Errorf("got %+v", run)
	}
}

func TestEndIsTheVerdictLine(t *testing.T) {
	var stream strings.Builder
	for second, event := range []string{
		`"Action":"run","Test":"T"`,
		`"Action":"output","Test":"T","Output":"panic: only a log line\n"`,
		`"Action":"output","Test":"T","Output":"--- FAIL: T (2.00s)\n"`,
		`"Action":"fail","Test":"T"`,
		`"Action":"output","Output":"FAIL\n"`,
	} {
		fmt.Fprintf(&stream, `{"Time":"2000-01-01T00:00:0%dZ",%s}`+"\r\n", second, event)
	}
	run := Parse(strings.NewReader(stream.String()))
	if test := run.Tests[0]; test.End.Second() != 2 || test.Output != "panic: only a log line\n" || run.Ending != Finished {
		t.Errorf("got %+v in %+v", test, run)
	}
}
