package suite_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/suite"
)

type rig struct {
	suite.Basic
	*diary
	name string
}

var _ testify.TestingSuite = (*rig)(nil)

func (r *rig) SetupSuite() { r.add("SetupSuite") }

type (
	leftRig  struct{ rig }
	rightRig struct{ *rig }
	rigs     struct {
		*suite.Basic
		leftRig
		rightRig
		*diary
	}
)

func (s *rigs) SetupSuite() {}

func (s *rigs) TestA() {
	s.add(s.leftRig.T() == s.T(), s.rightRig.T() == s.T())
	s.Run("whole", func(sub *rigs) { s.add(sub != s, sub.Name() == s.Name()+"/whole") })
	s.leftRig.Run("left", func(sub *rig) { s.add(sub.name) })
	s.rightRig.Run("right", func(sub *rig) { s.add(sub.name) })
	s.rightRig.Run("outer", func(sub *rigs) { s.add(sub.leftRig.name) })
	suite.Subtest(s.rightRig.rig, "part", func(sub *rig) { s.add(sub.name) })
}

func TestBasicGivesTheSuiteOrABase(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) {
		suite.Run[rigs, struct{}](t, &rigs{leftRig: leftRig{rig{name: "left"}}, rightRig: rightRig{&rig{name: "right"}}, diary: d})
	})
	assert.Equal(t, []string{"[true true]", "[true true]", "[left]", "[right]", "[left]", "[right]"}, got)
}

type mixed struct {
	*suite.Suite[mixed, int]
	rig
}

func (s *mixed) TestA() { s.add(*s.G(), s.rig.T() == s.T()) }

func TestBasicBaseBesideAnyG(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) { suite.Run[mixed, int](t, &mixed{rig: rig{diary: d}}) })
	assert.Equal(t, []string{"[SetupSuite]", "[0 true]"}, got)
}

type ownRig struct{ rig }

func (r *ownRig) TestRig() { r.add("TestRig") }

func TestBorrowedValueHasTheControlsButNoHooks(t *testing.T) {
	t.Parallel()
	limit := suite.NewLimit("one", 1)
	var r ownRig
	borrow := func(t *testing.T, d *diary) {
		r.diary = d
		r.SetT(t)
		r.SetS(&r)
		r.Acquire(limit)
		r.Cleanup(func() { r.add("cleanup", r.CleanupContext().Err()) })
		r.Go(func(ctx context.Context) { <-ctx.Done(); r.add("goroutine") })
		r.add(r.T() == t, r.Context().Err())
	}
	want := []string{"[true <nil>]", "[goroutine]", "[cleanup <nil>]"}
	assert.Equal(t, want, observe(t, borrow))
	assert.Equal(t, want, observe(t, borrow), "bound again")
	assert.Equal(t, []string{"[SetupSuite]", "[TestRig]"}, observe(t, func(t *testing.T, d *diary) {
		r.diary = d
		r.SetT(t)
		suite.Run[ownRig, struct{}](t, &r)
	}))
	assert.Equal(t, want, observe(t, borrow), "after its run")
}

func panicOf(fn func()) (value any) {
	defer func() { value = recover() }()
	fn()
	return nil
}

func TestBorrowingWithAZeroOrNilT(t *testing.T) {
	t.Parallel()
	var r rig
	r.SetT(new(testing.T))
	r.Cleanup(func() { t.Error("a zero T has run a cleanup") })
	require.NoError(t, r.CleanupContext().Err())
	require.True(t, r.Equal(1, 1))
	for _, fail := range []func(){func() { r.Fail("broken") }, func() { r.Require().Fail("broken") }, func() { r.Fatal("broken") }, func() { r.Fatalf("broken") }} {
		require.Regexp(t, `(?s)new\(testing.T\).*basic_test.go:\d+: .*broken`, panicOf(fail))
	}
	r.SetT(nil)
	require.Panics(t, func() { r.T() })
}
