package suite_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/shared"
	"github.com/parasuite/parasuite/suite"
)

// A diary collects what the instances of a suite saw. Asserting on it from
// outside also proves that they ran.
type diary struct {
	mu      sync.Mutex
	entries []string
}

func (d *diary) add(values ...any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries = append(d.entries, fmt.Sprintf("%v", values))
}

// observe calls run in a subtest, so that teardown has ended when it returns.
func observe(t *testing.T, run func(*testing.T, *diary)) []string {
	d := new(diary)
	t.Run("run", func(t *testing.T) { run(t, d) })
	return d.entries
}

type none struct{}

type copySuite struct {
	*suite.Suite[copySuite, int]
	*diary
	passed, bySuite, byTest string
	inherit                 bool
}

func (s *copySuite) SuiteOptions() suite.Options { return suite.Options{Inherit: s.inherit} }
func (s *copySuite) SetupSuite()                 { s.bySuite, s.passed = "suite", "changed"; *s.G()++ }
func (s *copySuite) SetupTest()                  { s.byTest = "test" }
func (s *copySuite) TearDownSuite()              { s.add("end", s.byTest, s.Parent() == nil) }

func (s *copySuite) TestFields() {
	s.Parallel()
	s.add("test", s.passed, s.bySuite, s.Parent().bySuite, *s.G())
	s.Run("sub", func(s *copySuite) {
		s.Parallel()
		s.add("sub", s.passed, s.bySuite, s.byTest, s.Parent().byTest)
	})
	s.byTest = "later"
}

func TestInstancesAreCopiesOfTheValuePassed(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) {
		suite.Run[copySuite, int](t, &copySuite{diary: d, passed: "passed"})
	})
	assert.Equal(t, []string{"[test passed  suite 1]", "[sub passed   later]", "[end  true]"}, got)
}

func TestInheritCopiesTheParentBeforeAnyPause(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) {
		suite.Run[copySuite, int](t, &copySuite{diary: d, inherit: true})
	})
	assert.Equal(t, []string{"[test changed suite suite 1]", "[sub changed suite test later]", "[end  true]"}, got)
}

func TestValueMayRunAgainAfterTeardown(t *testing.T) {
	t.Parallel()
	value := new(copySuite)
	for _, want := range []string{"[test   suite 1]", "[test changed suite suite 1]"} {
		got := observe(t, func(t *testing.T, d *diary) {
			value.diary = d
			suite.Run[copySuite, int](t, value)
		})
		assert.Equal(t, want, got[0])
	}
}

type valueSuite struct {
	suite.Suite[valueSuite, none]
	count int
}

var valueDiary diary

func (s *valueSuite) TestA() { s.count++; valueDiary.add(s.count, s.Name() == s.T().Name()) }
func (s *valueSuite) TestB() { s.TestA() }

func TestSuiteByValueWithNilOrNoValue(t *testing.T) {
	t.Parallel()
	valueDiary.entries = nil
	t.Run("none", func(t *testing.T) { suite.Run[valueSuite, none](t) })
	t.Run("nil", func(t *testing.T) { suite.Run[valueSuite, none](t, nil) })
	assert.Equal(t, []string{"[1 true]", "[1 true]", "[1 true]", "[1 true]"}, valueDiary.entries)
}

type genericSuite struct {
	*shared.Generic[genericSuite]
	*diary
}

func (s *genericSuite) TestA() {
	s.Parallel()
	s.Run("sub", func(sub *genericSuite) { sub.add(sub.Owner, sub.Parent() == s, s.Owner == s.Name()) })
}

func (s *genericSuite) TestB() { s.TestA() }

func TestBaseByPointerIsCopiedOrAllocated(t *testing.T) {
	t.Parallel()
	base := &shared.Generic[genericSuite]{Owner: "passed"}
	got := observe(t, func(t *testing.T, d *diary) {
		suite.Run[genericSuite, shared.Globals](t, &genericSuite{base, d})
		suite.Run[genericSuite, shared.Globals](t, &genericSuite{nil, d})
	})
	assert.ElementsMatch(t, []string{"[passed true true]", "[passed true true]", "[ true true]", "[ true true]"}, got)
	assert.Equal(t, &shared.Generic[genericSuite]{Owner: "passed"}, base)
}

type plainSuite struct {
	shared.Plain
	*diary
}

func (s *plainSuite) SetupSubTest() { s.Owner = "set by the whole" }

func (s *plainSuite) TestA() {
	s.add(s.G().Setups, s.Owner == s.Name(), s.Assertions == s.Require())
	s.Run("base", func(base *shared.Plain) { s.add(base.Owner, base.Parent() == &s.Plain) })
	suite.Subtest(s, "whole", func(sub *plainSuite) { sub.add(sub != s, sub.Assertions == sub.Require()) })
	suite.Subtest(&s.Plain, "part", func(base *shared.Plain) { s.add(base.Owner, base != &s.Plain) })
}

func TestBaseThatIsNotGeneric(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) {
		suite.Run[plainSuite, shared.Globals](t, &plainSuite{diary: d})
	})
	assert.Equal(t, []string{"[1 true true]", "[set by the whole true]", "[true true]", "[set by the whole true]"}, got)
}

type (
	side struct {
		*suite.Suite[side, none]
		name string
	}
	left   struct{ side }
	right  struct{ *side }
	checks struct{ *assert.Assertions }
	twice  struct {
		suite.Suite[twice, none]
		left
		right
		checks
		*twice // a cycle, which is no base
		*diary
	}
)

func (s *twice) TestA() {
	s.add(s.left.T() == s.T(), s.right.T() == s.T(), s.checks.Assertions == s.Assert(), s.twice == nil)
	s.left.Run("left", func(sub *side) { s.add(sub.name) })
	s.right.Run("right", func(sub *side) { s.add(sub.name) })
	suite.Subtest(s.right.side, "right", func(sub *side) { s.add(sub.name) })
}

func TestEverySuiteInAStructIsBound(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) {
		suite.Run[twice, none](t, &twice{left: left{side{name: "left"}}, right: right{&side{name: "right"}}, diary: d})
	})
	assert.Equal(t, []string{"[true true true true]", "[left]", "[right]", "[right]"}, got)
}

func TestUnboundSuitePanics(t *testing.T) {
	t.Parallel()
	const want = "suite: this Suite is not bound to a test: use the instance that suite.Run gives to a hook, a test or a callback"
	for _, s := range []*suite.Suite[none, none]{nil, {}} {
		require.PanicsWithValue(t, want, func() { s.T() })
		require.PanicsWithValue(t, want, func() { s.G() })
		require.PanicsWithValue(t, want, func() { s.Require() })
	}
}

func TestManyRunsAtOnce(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) {
		for i := 0; i < 50; i++ {
			t.Run("entry", func(t *testing.T) {
				t.Parallel()
				suite.Run[copySuite, int](t, &copySuite{diary: d})
			})
		}
	})
	assert.Len(t, got, 3*50)
}

func TestTempDirOutlastsEarlierGoroutine(t *testing.T) {
	t.Parallel()
	var dir string
	got := observe(t, func(t *testing.T, d *diary) {
		exists := func(when string) { _, err := os.Stat(dir); d.add(when, err == nil) }
		t.Cleanup(func() { exists("afterwards") })
		suite.Run[costSuite, none](t, &costSuite{test: func(s *costSuite) {
			cleanedUp := make(chan struct{})
			s.Go(func(context.Context) { <-cleanedUp; exists("goroutine") })
			s.Cleanup(func() { exists("cleanup"); close(cleanedUp) })
			dir = s.TempDir()
		}})
	})
	assert.Equal(t, []string{"[cleanup true]", "[goroutine true]", "[afterwards false]"}, got)
}

// A call of assert.True(s.T(), ...) prints the trace that CallerInfo returns.
func TestTraceBeginsWithNoLineOfTheLibrary(t *testing.T) {
	t.Parallel()
	check := func(s *costSuite) {
		trace := append(assert.CallerInfo(), "")
		s.Contains(trace[0], "instance_test.go")
		s.NotRegexp(`(hooks|guard|call|func|goroutine)\.go`, strings.Join(trace, " "))
	}
	suite.Run[costSuite, none](t, &costSuite{test: func(s *costSuite) {
		s.Run("sub", check)
		s.Cleanup(func() { check(s) })
		s.Go(func(context.Context) { check(s) })
	}})
}
