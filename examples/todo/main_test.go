package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/suite"
)

// TestMain lets a test run this binary as the command itself.
func TestMain(m *testing.M) {
	if os.Getenv("TODO_RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

// TodoSuite calls main. Each test has a process of its own, so it may change the
// environment, the working directory and os.Stdout while other tests run. If main
// calls log.Fatal, only that test fails, and it shows the message.
type TodoSuite struct{ suite.Basic }

var _ testify.TestingSuite = (*TodoSuite)(nil) // for editors and linters

func TestTodoSuite(t *testing.T) {
	suite.Run(t, new(TodoSuite))
}

func (*TodoSuite) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Isolate: true} }

func (s *TodoSuite) SetupTest() {
	s.Chdir(s.TempDir())
	s.Setenv("TODO_FILE", "")
}

func (s *TodoSuite) write(name, text string) {
	s.Helper()
	s.Require().NoError(os.WriteFile(name, []byte(text), 0o600))
}

// run calls main, and returns what it has printed.
func (s *TodoSuite) run() string {
	s.Helper()
	file, err := os.Create(filepath.Join(s.TempDir(), "stdout"))
	s.Require().NoError(err)
	defer file.Close()
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	os.Stdout = file
	main()
	printed, err := os.ReadFile(file.Name())
	s.Require().NoError(err)
	return string(printed)
}

func (*TodoSuite) TestPrintsOpenItems() suite.Table {
	type row struct{ list, want string }
	return suite.Rows(map[string]row{
		"empty":     {"", ""},
		"all open":  {"shop\ncook\n", "shop\ncook\n"},
		"some done": {"x shop\ncook\n", "cook\n"},
	}, func(s *TodoSuite, r row) {
		s.write("todo.txt", r.list)
		s.Equal(r.want, s.run())
	})
}

func (s *TodoSuite) TestVariableNamesTheList() {
	s.write("todo.txt", "shop\n")
	s.write("work.txt", "review\n")
	s.Setenv("TODO_FILE", "work.txt")
	s.Equal("review\n", s.run())
}

// An exit always fails the test whose process it ends. So a test that expects
// log.Fatal starts one more process, which inherits its directory and environment.
func (s *TodoSuite) TestMissingListIsFatal() {
	binary, err := os.Executable()
	s.Require().NoError(err)
	s.Setenv("TODO_RUN_MAIN", "1")
	_, err = exec.CommandContext(s.Context(), binary).Output()

	var exit *exec.ExitError
	s.Require().ErrorAs(err, &exit)
	s.Equal(1, exit.ExitCode())
	s.Contains(string(exit.Stderr), "cannot read the list: open todo.txt")
}
