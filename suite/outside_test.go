package suite_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

// These tests run the fixtures where no fixed transcript would do.

func TestLimitHoldsAtAnyParallel(t *testing.T) {
	t.Parallel()
	for parallel := 1; parallel <= 64; parallel++ {
		most := 4
		if parallel < most {
			most = parallel
		}
		output := runFixtures(t, fmt.Sprint("test -run TestLimitAcrossSuites -parallel ", parallel)).Output
		require.Contains(t, output, fmt.Sprintf("80 in all, at most %d at once, 0 left open\n", most))
		require.Equal(t, 10, strings.Count(output, "test panicked: with the limit held"))
	}
}

func ran(output string) []string {
	return regexp.MustCompile(`(?m)^\S+: ran$`).FindAllString(output, -1)
}

func TestRandomOrderReplaysFromTheLoggedFlag(t *testing.T) {
	t.Parallel()
	orders := map[string]bool{}
	for i := 0; i < 10; i++ {
		shuffled := runFixtures(t, "test -run TestFailingLetters -shuffle on").Output
		replayed := runFixtures(t, "test -run TestFailingLetters "+regexp.MustCompile(`-testify\.seed=\S+`).FindString(shuffled)).Output
		require.Len(t, ran(shuffled), 7)
		require.Equal(t, ran(shuffled), ran(replayed))
		orders[fmt.Sprint(ran(shuffled))] = true
	}
	assert.Greater(t, len(orders), 1, "-shuffle=on always gave one order")
}

func TestShardsLoseNoNestedTest(t *testing.T) {
	t.Parallel()
	var shares []string
	for i := 1; i <= 3; i++ {
		shares = append(shares, ran(runFixtures(t, fmt.Sprintf("test -run TestNested$ -shuffle on -testify.shard %d/3", i)).Output)...)
	}
	require.Len(t, shares, 6)
	assert.ElementsMatch(t, ran(runFixtures(t, "test -run TestNested$").Output), shares)
}

func TestCachedResultDependsOnTheVariables(t *testing.T) {
	t.Parallel()
	for _, method := range []string{"TestC", "TestAB"} {
		output := child.Must(t, fixtures.Dir, "TESTIFY_M="+method, "go", "test", "-vet=off", "-v", "-run", "TestLetters", ".")
		assert.Equal(t, []string{"TestLetters/" + method + ": ran"}, ran(output))
	}
}

func TestTeardownRunsWhileAPlainSubtestCrashes(t *testing.T) {
	t.Parallel()
	output := runFixtures(t, "test -run TestPlainSubtestPanics").Output
	assert.Regexp(t, `(?s)TestPlainSubtestPanics: TearDownSuite.*: in teardown.*panic: ends the binary`, output)
}

func TestInterruptTearsDownWithNoReader(t *testing.T) {
	t.Parallel()
	marker := filepath.Join(t.TempDir(), "torn down")
	cmd := exec.Command(fixtures.Binary(t), "-test.run=TestReaderIsKilled", "-test.timeout=1m")
	cmd.Env = []string{"MARKER=" + marker}
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = output.Read(make([]byte, 1)) // SetupSuite has begun
	require.NoError(t, err)
	require.NoError(t, output.Close())
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	assert.EqualError(t, cmd.Wait(), "exit status 1")
	assert.FileExists(t, marker)
}

func TestAbandonedCodeCrashesNothing(t *testing.T) {
	t.Parallel()
	for then, want := range map[string]string{
		"log": "from afar", "assert": "TestA failed after it was abandoned", "fatal": "from afar", "run": "the call has exited", "raw run": "the call has exited",
		"cleanup": "the cleanup runs\nthe call has returned", "panic": "TestA panicked after it was abandoned: from afar",
	} {
		r := runFixtures(t, fmt.Sprintf("'THEN=%s' test -run TestAbandonedCodeWakes$", then))
		assert.Equal(t, "exit status 1", r.Status, r.Output)
		assert.Contains(t, r.Output, want)
		assert.NotContains(t, r.Output, "/sub")
	}
}

func TestReportsAreErrorsInJSON(t *testing.T) {
	t.Parallel()
	if !child.HasGo("go1.27") {
		t.Skip("no OutputType")
	}
	for test, message := range map[string]string{"TestMessages/TestPanicDeep": "test panicked", "TestTimeout/TestHangs": "test timed out"} {
		output := child.Run(t, fixtures.Dir, "go", "tool", "test2json", fixtures.Binary(t), "-test.v=test2json", "-test.run="+test).Output
		assert.Regexp(t, message+`.*"OutputType":"error"}\n.*"Output":" +\w+_test.go:\d+: `+message, output)
	}
}

func TestBenchmarksAskAndHaveNoTimeout(t *testing.T) {
	t.Parallel()
	r := runFixtures(t, "servers -run none -bench Shared -benchtime 1x -timeout 800ms")
	assert.Regexp(t, `(?s)server starts.*ns/op.*PASS\nserver stops`, r.Output)
	assert.True(t, r.Passed())
}

func TestCycleFromBothEndsFails(t *testing.T) {
	t.Parallel()
	r := runFixtures(t, "servers -run TestCycleFromBothEnds -parallel 2")
	assert.Regexp(t, `"hen" needs "egg" needs "hen"|"egg" needs "hen" needs "egg"`, r.Output)
	assert.Equal(t, 3, strings.Count(r.Output, "--- FAIL"))
}

func TestProfileHasEachPhase(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "profile")
	child.Must(t, fixtures.Dir, "PARASUITE_PROFILE="+file, fixtures.Binary(t), "-test.run=TestProfiled/TestA", "-test.parallel=3")
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, `{"Test":"TestProfiled","Kind":"suite","Phase":"setup","Name":"SuiteOptions"}
{"Test":"TestProfiled","Kind":"suite","Phase":"setup","Name":"SetupSuite"}
{"Test":"TestProfiled/TestA","Kind":"test","Phase":"parallel"}
{"Test":"TestProfiled/TestA","Kind":"test","Phase":"limit","Name":"one","Size":1}
{"Test":"TestProfiled/TestA","Kind":"test","Phase":"setup","Name":"SetupTest"}
{"Test":"TestProfiled/TestA/sub","Kind":"subtest","Phase":"body"}
{"Test":"TestProfiled/TestA/sub","Kind":"subtest","Phase":"teardown","Name":"Cleanup"}
{"Test":"TestProfiled/TestA","Kind":"test","Phase":"body"}
{"Test":"TestProfiled/TestA","Kind":"test","Phase":"teardown","Name":"TearDownTest"}
{"Test":"TestProfiled/TestA","Kind":"test","Phase":"hold","Name":"one","Size":1}
{"Test":"TestProfiled","Kind":"suite","Phase":"teardown","Name":"TearDownSuite"}
{"Test":"TestProfiled","Kind":"suite","Phase":"suite","Name":"adHoc","Slots":3,"Parallel":true,"Serial":["TestB"]}
`, regexp.MustCompile(`,"Start":\d{19},"End":\d{19}`).ReplaceAllString(string(text), ""))
}

func TestFullPath(t *testing.T) {
	t.Parallel()
	if !child.HasGo("go1.21") {
		t.Skip("no -fullpath")
	}
	assert.Contains(t, runFixtures(t, "test -run TestPasted -fullpath").Output, "/fixtures/misuse_test.go:")
	assert.Contains(t, runFixtures(t, "test -run TestPasted").Output, " misuse_test.go:")
}

var names = &child.Package{Dir: "testdata/names"}

// FuzzPatterns checks that a suite starts just the tests that t.Run would.
func FuzzPatterns(f *testing.F) {
	for _, seed := range [][2]string{
		{"", "/TestA"}, {"/A$/x", ""}, {"/C|/AB", "/B"}, {"/two words/slash/C", ""}, {"///01$", ""}, {"", "///C$"},
		{"/[/|]|/(A|C)$", ""}, {`/\/|/Ä`, ""}, {"", "/A/x|/A"}, {"", "/A|/A/x"}, {"/[]/]C|/[[:upper:]]$", ""},
		{"/C#01", ""}, {"/\x01|/C", ""}, {"|", ""}, {"/", "/"}, {"/(?i)testc", ""}, {"/(", ""},
	} {
		f.Add(seed[0], seed[1])
	}
	binary := names.Binary(f)
	started := func(t *testing.T, words ...string) []string {
		return regexp.MustCompile(`(?m)^=== RUN .*`).FindAllString(child.Run(t, ".", words...).Output, -1)
	}
	f.Fuzz(func(t *testing.T, run, skip string) {
		words := []string{binary, "-test.v", "-test.run=" + run}
		if child.HasGo("go1.20") {
			words = append(words, "-test.skip="+skip)
		}
		if strings.Contains(run+skip, "\x00") {
			t.Skip("no command line holds this")
		}
		assert.Equal(t, started(t, append([]string{"PLAIN=1"}, words...)...), started(t, words...))
	})
}

func TestOnlyTheFirstDeadlocksShowStacks(t *testing.T) {
	t.Parallel()
	if !child.HasGo("go1.25") {
		t.Skip("no fake time")
	}
	output := runFixtures(t, "test -run TestManyFakeDeadlocks").Output
	assert.Equal(t, 150, strings.Count(output, "deadlock: the test is blocked"))
	assert.Equal(t, 50, strings.Count(output, "only the first 100 deadlocks show their stacks"))
}
