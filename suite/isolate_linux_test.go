//go:build go1.25

package suite_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

func TestAnyDeathFailsOneIsolatedTest(t *testing.T) {
	t.Parallel()
	deaths := map[string]string{"panic": `(?s)panic: on a goroutine.*ended early: exit status 2`}
	if child.Race {
		deaths["race"] = `(?s)DATA RACE.*race detected`
	}
	for death, want := range deaths {
		output, err := child.Command(fixtures.Dir, wordsOf(t, "DEATH="+death+" test -run TestDeath -v")...).CombinedOutput() // Run allows no race
		assert.Regexp(t, want, string(output))
		assert.Contains(t, string(output), "An error is expected", "the next test has run")
		assert.EqualError(t, err, "exit status 1")
	}
}

func TestLimitCountsAcrossProcesses(t *testing.T) {
	t.Parallel()
	r := runFixtures(t, "DIR="+t.TempDir()+" test -run TestLimitAcrossProcesses -parallel 8")
	assert.ElementsMatch(t, []string{"TestA#03", "TestB#03"}, regexp.MustCompile(`Test[AB]\S*`).FindAllString(r.Output, -1), r.Output)
	assert.Contains(t, r.Output, `limit "local" was made by a test`)
}

func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestIsolatedTestLeavesNothing(t *testing.T) {
	t.Parallel()
	for then, status := range map[string]string{"exit": "exit status 1", "orphan": "signal: killed"} {
		dir := t.TempDir()
		r := runFixtures(t, "THEN="+then+" DIR="+dir+" test -run TestLeavesThings/TestA")
		noted := func(name string) string { text, _ := os.ReadFile(filepath.Join(dir, name)); return string(text) }
		leaver, err := strconv.Atoi(noted("leaver"))
		require.NoError(t, err, r.Output)
		assert.Equal(t, status, r.Status)
		assert.Eventually(t, func() bool { return !isRunning(noted("member")) }, time.Minute, 10*time.Millisecond)
		assert.NoDirExists(t, filepath.Dir(filepath.Dir(noted("dir"))))
		assert.Equal(t, then == "orphan", noted("teardown") == "ran")
		assert.NoError(t, syscall.Kill(leaver, syscall.SIGKILL), "a process that has left the group is not the library's to stop")
	}
}

func TestMuchOutputGoesToAFile(t *testing.T) {
	t.Parallel()
	r := runFixtures(t, "TMPDIR="+t.TempDir()+" test -run TestMuchOutput/TestA")
	assert.Less(t, len(r.Output), 2<<20)
	assert.True(t, strings.Contains(r.Output, ": in the middle") && strings.Contains(r.Output, "y the end"))
	file := regexp.MustCompile(`more bytes, which are in (\S+)`).FindStringSubmatch(r.Output)
	require.NotNil(t, file)
	rest, err := os.ReadFile(file[1])
	require.NoError(t, err)
	assert.Equal(t, 30_000, strings.Count(r.Output+string(rest), strings.Repeat("x", 99)))
}

func TestIsolatedSubtestsInJSON(t *testing.T) {
	t.Parallel()
	output := child.Run(t, fixtures.Dir, "go", "tool", "test2json", fixtures.Binary(t), "-test.v=test2json", "-test.run=TestIsolated$/TestA").Output
	assert.Regexp(t, `"Test":"TestIsolated/TestA/a/b","Output":" +no newline\\n"`, output)
	assert.Regexp(t, `"Test":"TestIsolated/TestA/a/b".*"Key":"key","Value":"a value"`, output)
	assert.Regexp(t, `"Action":"skip".*"Test":"TestIsolated/TestA/twice"`, output)
	assert.Regexp(t, `"Action":"fail".*"Test":"TestIsolated/TestA/twice#01/plain"`, output)
}

func TestSharedFixtureIsSetUpOnceForFuzzWorkers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	child.Must(t, dir, "DIR="+dir, servers.Binary(t), "-test.run=none", "-test.fuzz=FuzzAddress", "-test.fuzztime=20x", "-test.parallel=2", "-test.fuzzcachedir="+dir)
	log, err := os.ReadFile(filepath.Join(dir, "log"))
	require.NoError(t, err)
	assert.Equal(t, "starts\nstops\n", string(log))
}

func TestHungChildTearsDownAndPrintsItsStacks(t *testing.T) {
	t.Parallel()
	output := runFixtures(t, "test -run TestIsolatedHangAtDeadline/TestA -timeout 20s").Output
	assert.Regexp(t, `(?s)TearDownTest.*TearDownSuite.*goroutine \d+ .*fixtures\.hang`, output)
}

func TestStuckStepsCostAChildNoOtherTeardown(t *testing.T) {
	t.Parallel()
	output := runFixtures(t, "test -run TestIsolatedStuckTeardown/TestA").Output
	assert.Regexp(t, `(?s)TearDownTest.*TearDownSuite`, output)
	assert.NotContains(t, output, "killed")
}

func TestWithoutASocketOnlyTestsThatAskFail(t *testing.T) {
	t.Parallel()
	long := filepath.Join(t.TempDir(), strings.Repeat("d", 120))
	require.NoError(t, os.Mkdir(long, 0o700))
	output := runFixtures(t, "GOTMPDIR="+long+" test -run TestBorrowerHoldsTheLimit|TestLimitAcrossProcesses/TestA#02").Output
	assert.Contains(t, output, "set TMPDIR to a short path")
	assert.NotContains(t, output, "TestBorrower")
}
