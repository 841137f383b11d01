// Package servers has fixtures and a TestMain. It is run from outside, by the
// scripts beside this directory, and much of it fails on purpose.
package servers

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/suite"
)

func TestMain(m *testing.M) {
	if os.Getenv("NO_MAIN") != "" {
		m.Run()
		return
	}
	suite.Main(m)
}

// newest has the methods that a fixture's t has on every version of Go.
type newest interface {
	testing.TB
	Context() context.Context
	Output() io.Writer
}

// loud returns a fixture that prints its setup and teardown.
func loud(name string, setup func(newest)) *suite.Fixture[newest] {
	return suite.NewFixture(name, func(tb testing.TB) newest {
		t := tb.(newest)
		fmt.Println(name, "starts")
		t.Cleanup(func() { fmt.Println(name, "stops:", t.Context().Err()) })
		setup(t)
		return t
	})
}

var (
	disk   = loud("disk", func(t newest) { t.Log("100% ready") })
	server = loud("server", func(t newest) { disk.Get(t) })
)

// A user is a suite that an entry function fills with code.
type user struct {
	suite.Basic
	options suite.Options
	test    func(*user)
}

func (s *user) SuiteOptions() suite.Options { return s.options }
func (s *user) TestIt()                     { s.test(s) }
func (s *user) TearDownSuite()              { fmt.Println("TearDownSuite") }

func run(t *testing.T, options suite.Options, test func(*user)) {
	suite.Run[user, struct{}](t, &user{options: options, test: test})
}

func TestSharedBySuite(t *testing.T) {
	t.Parallel()
	run(t, suite.Options{}, func(s *user) { s.NoError(server.Get(s.T()).Context().Err()) })
}

type old struct{ testify.Suite }

func (s *old) TestIt() { server.Get(s.T()) }

func TestSharedByTestify(t *testing.T) {
	t.Parallel()
	testify.Run(t, new(old))
}

func BenchmarkShared(b *testing.B) {
	time.Sleep(time.Second)
	require.NoError(b, server.Get(b).Context().Err())
}

func FuzzShared(f *testing.F) {
	f.Add(1)
	f.Fuzz(func(t *testing.T, _ int) { server.Get(t) })
}

func TestTempDir(t *testing.T) {
	var dir string
	gone := suite.NewFixture("gone", func(t testing.TB) error {
		t.Cleanup(func() { _, err := os.Stat(dir); fmt.Println("removed:", os.IsNotExist(err)) })
		dir = t.TempDir()
		return nil
	})
	t.Run("first", func(t *testing.T) { require.NoError(t, gone.Get(t)) })
	require.DirExists(t, dir)
}

func complain(t testing.TB) {
	t.Helper()
	t.Errorf("first")
}

func TestSetupFault(t *testing.T) {
	faulty := loud("faulty", map[string]func(newest){
		"error":   func(t newest) { t.Log("before"); complain(t); t.Error("second") },
		"require": func(t newest) { fmt.Fprint(t.Output(), "one\ntwo"); require.True(t, false) },
		"panic":   func(newest) { panic("boom") },
		"goexit":  func(newest) { runtime.Goexit() },
		"skip":    func(t newest) { t.Skip("no server") },
		"setenv":  func(t newest) { t.Setenv("K", "v") },
	}[os.Getenv("FAULT")])
	t.Run("first", func(t *testing.T) { faulty.Get(t) })
	t.Run("second", func(t *testing.T) { faulty.Get(t) })
}

func TestFailsLater(t *testing.T) {
	var own testing.TB
	t.Run("first", func(t *testing.T) { own = disk.Get(t) })
	own.Error("the disk is full")
}

func TestFatalFromTest(t *testing.T) {
	run(t, suite.Options{}, func(s *user) { disk.Get(s.T()).Fatal("the disk is full") })
}

func TestFatalFromPlainTest(t *testing.T) {
	disk.Get(t).Fatal("the disk is full")
}

func TestCleanupFaults(t *testing.T) {
	loud("faulty", func(t newest) {
		t.Cleanup(func() { t.Fatal("in a cleanup") })
		t.Cleanup(func() { panic("in a cleanup") })
	}).Get(t)
}

func TestCycle(t *testing.T) {
	type wrapper struct{ newest }
	var hen, egg *suite.Fixture[newest]
	hen = loud("hen", func(t newest) { egg.Get(t) })
	egg = loud("egg", func(t newest) { hen.Get(wrapper{t}) })
	hen.Get(t)
}

func TestCycleFromBothEnds(t *testing.T) {
	var hen, egg *suite.Fixture[newest]
	var both sync.WaitGroup
	both.Add(2)
	hen = loud("hen", func(t newest) { both.Done(); both.Wait(); egg.Get(t) })
	egg = loud("egg", func(t newest) { both.Done(); both.Wait(); hen.Get(t) })
	t.Run("hen", func(t *testing.T) { t.Parallel(); hen.Get(t) })
	t.Run("egg", func(t *testing.T) { t.Parallel(); egg.Get(t) })
}

func TestNil(t *testing.T) {
	new(suite.Fixture[int]).Get(t)
}

func TestWaitIsNotTimed(t *testing.T) {
	slow := loud("slow", func(newest) { time.Sleep(time.Second) })
	run(t, suite.Options{Timeout: 400 * time.Millisecond}, func(s *user) { slow.Get(s.T()) })
}

func raise(sig os.Signal) {
	self, _ := os.FindProcess(os.Getpid())
	if err := self.Signal(sig); err != nil {
		panic(err)
	}
}

func hang() {
	time.Sleep(time.Hour)
}

func TestInterruptedInSetup(t *testing.T) {
	slow := loud("slow", func(t newest) { raise(os.Interrupt); <-t.Context().Done() })
	run(t, suite.Options{}, func(s *user) { slow.Get(s.T()) })
}

func TestInterruptedInHungSetup(t *testing.T) {
	loud("stuck", func(newest) { raise(os.Interrupt); hang() }).Get(t)
}

func TestInterruptedInSuite(t *testing.T) {
	run(t, suite.Options{}, func(s *user) {
		own := disk.Get(s.T())
		s.Cleanup(func() { time.Sleep(300 * time.Millisecond); fmt.Println("in teardown:", own.Context().Err()) })
		raise(syscall.SIGTERM)
		<-s.Context().Done()
	})
}

func TestInterruptedInPlainTest(t *testing.T) {
	disk.Get(t)
	raise(os.Interrupt)
	hang()
}

func TestInterruptedInSlowTeardown(t *testing.T) {
	run(t, suite.Options{}, func(s *user) {
		disk.Get(s.T())
		s.Cleanup(func() { time.Sleep(7 * time.Second) })
		raise(os.Interrupt)
		<-s.Context().Done()
	})
}

func TestInterruptedInHungTest(t *testing.T) {
	run(t, suite.Options{}, func(s *user) { disk.Get(s.T()); raise(os.Interrupt); hang() })
}

func TestDeadlineInPlainTest(t *testing.T) {
	<-disk.Get(t).Context().Done()
	disk.Get(t)
}

func TestDeadlineInHungTest(t *testing.T) {
	run(t, suite.Options{}, func(s *user) { disk.Get(s.T()); hang() })
}

func TestDeadlineWithAbandon(t *testing.T) {
	run(t, suite.Options{AbandonAfter: time.Hour}, func(s *user) { disk.Get(s.T()); hang() })
}

func TestFakeTime(t *testing.T) {
	clock := suite.NewFixture("clock", func(testing.TB) time.Time { time.Sleep(time.Second); return time.Now() })
	run(t, suite.Options{Synctest: true, Timeout: 400 * time.Millisecond}, func(s *user) {
		fmt.Println(clock.Get(s.T()).Year() > 2000, time.Now().UTC().Year())
	})
}

func TestPassesWithoutItsFixture(t *testing.T) {
	<-disk.Get(t).Context().Done()
	time.Sleep(200 * time.Millisecond)
}
