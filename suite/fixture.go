package suite

import (
	"testing"

	"github.com/parasuite/parasuite/internal/fixture"
)

// A Fixture is something that is slow to set up, such as a server, that all tests of the
// binary share. It needs [Main], which tears it down.
type Fixture[V any] struct {
	spec fixture.Spec
}

// NewFixture returns a fixture that setup will make if a test asks for it. The
// name is for messages.
//
// Setup runs on a goroutine of its own, outside any synctest bubble, and its t
// belongs to the fixture. That t's cleanups, temporary directories and context
// last until Main tears down, and it can log and fail until then. Its logs show
// under -v or on failure. It refuses Setenv and Chdir.
func NewFixture[V any](name string, setup func(t testing.TB) V) *Fixture[V] {
	return &Fixture[V]{fixture.Spec{Name: name, Setup: func(t testing.TB) any { return setup(t) }}}
}

// NewSharedFixture is like [NewFixture], but only the first process sets the fixture up.
// The processes of isolated tests, and fuzz workers, get its value from there. That value
// is a string, such as the address of a server. Keep the fixture in a package variable.
func NewSharedFixture(name string, setup func(t testing.TB) string) *Fixture[string] {
	f := NewFixture(name, setup)
	fixture.Share(&f.spec)
	return f
}

// Get returns the fixture's value. The first call in the process sets it up, and
// others wait for that. If setup has failed, panicked or skipped, it is not tried
// again, and Get fails or skips t.
//
// Any test, benchmark or fuzz target may ask, and so may another fixture's setup,
// with its own t. The wait does not count toward Options.Timeout, but a test that
// is cancelled meanwhile fails.
func (f *Fixture[V]) Get(t testing.TB) V {
	t.Helper()
	if f == nil || f.spec.Setup == nil {
		t.Fatal("the fixture is nil or zero: make it with suite.NewFixture")
	}
	value, _ := fixture.Get(t, &f.spec).(V) // not ok for a nil interface
	return value
}

// Main runs the tests, tears down the fixtures, and returns the exit status:
//
//	func TestMain(m *testing.M) { suite.Main(m) }
//
// Fixtures are torn down in the reverse of the order in which their setups
// ended. If the tests have passed but a fixture has failed, Main exits with status
// 1 itself, so that the result may be ignored.
//
// Main also tears down on SIGINT, SIGTERM or SIGHUP, and shortly before go
// test's -timeout, even while a test hangs. It first stops all suites, as
// Options.HandleInterrupt does. A panic in a plain test ends the process with no
// teardown.
func Main(m interface{ Run() int }) int { return fixture.Main(m.Run) }
