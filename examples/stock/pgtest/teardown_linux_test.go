//go:build ci

package pgtest_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/examples/stock/pgtest"
	"github.com/parasuite/parasuite/internal/testkit/child"
	"github.com/parasuite/parasuite/suite"
)

func TestMain(m *testing.M) {
	if os.Getenv("ENDING") == "in G" {
		os.Exit(m.Run())
	}
	child.HeedSignals()
	suite.Main(m)
}

var postgres = suite.NewFixture("postgres", func(t testing.TB) *pgtest.Server { return pgtest.Start(t, "SELECT") })

// endingSuite ends in the way that $ENDING names.
type endingSuite struct{ suite.Basic }

func (s *endingSuite) TestIt() {
	server := postgres.Get(s.T())
	conn := server.NewDatabase(s.T())
	s.Require().NotEmpty(processesIn(server.Dir))
	fmt.Println("serving in", server.Dir)
	switch os.Getenv("ENDING") {
	case "panic":
		panic("boom")
	case "query":
		_, _ = conn.Exec(context.Background(), "SELECT pg_sleep(3600)")
	case "wait":
		<-s.Context().Done()
	}
}

// ownServerSuite keeps its server in G, and has no option, fixture or Main.
type ownServerSuite struct {
	*suite.Suite[ownServerSuite, *pgtest.Server]
}

func (s *ownServerSuite) SetupSuite() { *s.G() = pgtest.Start(s.T(), "SELECT") }

func (s *ownServerSuite) TestIt() {
	conn := (*s.G()).NewDatabase(s.T())
	fmt.Println("serving in", (*s.G()).Dir)
	_, _ = conn.Exec(context.Background(), "SELECT pg_sleep(2)")
}

func TestEnding(t *testing.T) {
	switch os.Getenv("ENDING") {
	case "":
		t.Skip("run by TestNothingIsLeft")
	case "in G":
		suite.Run(t, new(ownServerSuite))
	default:
		suite.Run(t, new(endingSuite))
	}
}

// processesIn returns the processes whose working directory is or was dir.
func processesIn(dir string) (found []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if target, _ := os.Readlink(link); target == dir || target == dir+" (deleted)" {
			found = append(found, link)
		}
	}
	return found
}

func TestNothingIsLeft(t *testing.T) {
	for _, test := range []struct {
		name, ending, flags string
		interrupt           bool
		want                string
	}{
		{name: "pass", ending: "return", want: "(?m)^PASS$"},
		{name: "panic", ending: "panic", want: "test panicked: boom"},
		{name: "Ctrl-C", ending: "wait", interrupt: true, want: "stopped early: the run was interrupted"},
		{name: "Ctrl-C with no option", ending: "in G", interrupt: true, want: "stopped early: the run was interrupted"},
		{name: "Ctrl-C in a query", ending: "query", interrupt: true, want: "was cancelled but has not returned"},
		{name: "timeout in a query", ending: "query", flags: "-test.timeout=30s", want: "has not returned: go test's -timeout"},
		{name: "abandoned query", ending: "query", flags: "-testify.timeout=3s -testify.abandon=100ms", want: "test abandoned"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			cmd := child.Command(".", append([]string{"ENDING=" + test.ending, os.Args[0], "-test.run=TestEnding"}, strings.Fields(test.flags)...)...)
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			p := child.Start(t, cmd)
			serving := regexp.MustCompile(`serving in (.*)`).FindStringSubmatch(p.Until("serving in"))
			if test.interrupt {
				assert.NoError(t, syscall.Kill(-p.Process.Pid, syscall.SIGINT)) // as a terminal does
			}
			result := p.Finish()
			require.NotNil(t, serving, result.Output)
			assert.Regexp(t, test.want, result.Output)
			assert.Equal(t, test.name == "pass", result.Passed())
			assert.NoDirExists(t, serving[1])
			assert.Empty(t, processesIn(serving[1]))
		})
	}
}
