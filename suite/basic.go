package suite

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/stack"
)

// Basic makes a struct a test suite that has no shared G. Embed it by value,
// directly or through other structs. It has all that [Suite] has but G and
// Parent, and a package of such suites compiles several times as fast.
//
// A Basic is of use only after [Run] or [Basic.SetT] has bound it to a test.
type Basic struct {
	// The compiler writes a wrapper for each assertion and each type that has
	// it. Embedded by value, they are methods of only the pointer to a suite.
	assert.Assertions
	testingT
	scope *scope
	self  shape.Part
}

func (s *Basic) bound() *scope {
	if s == nil || s.scope == nil {
		panic("suite: this Basic is not bound to a test: use the instance that suite.Run gives to a hook, a test or a callback, or call SetT")
	}
	return s.scope
}

// T returns the test that this instance belongs to. See [Suite.T].
func (s *Basic) T() *testing.T { return s.bound().level.T() }

// Assert returns assertions that fail this instance's test and let it go on.
func (s *Basic) Assert() *assert.Assertions { return &s.bound().asserts }

// Require returns assertions that fail this instance's test and end it.
func (s *Basic) Require() *require.Assertions { return &s.bound().requires }

// Run runs fn as a subtest with an instance of its own, as [Suite.Run] does:
//
//	s.Run("empty", func(s *CartSuite) { s.Empty(s.items) })
//
// The parameter of fn is a pointer to the suite or to one of its bases. Any
// other fn fails the test; parasuite vet finds those before they run.
func (s *Basic) Run(name string, fn any) bool {
	child := s.bound().childFor(fn, s.self)
	return child != nil && s.scope.level.Run(name, child.level.Subtest(child))
}

// Parallel makes the test parallel. See [Suite.Parallel].
func (s *Basic) Parallel() { s.bound().level.Parallel() }

// Cleanup registers fn to run after the test and all its subtests. See
// [Suite.Cleanup].
func (s *Basic) Cleanup(fn func()) {
	s.bound().handle.Helper()
	s.scope.level.Cleanup(fn)
}

// Setenv sets an environment variable until the test ends. See [Suite.Setenv].
func (s *Basic) Setenv(key, value string) {
	s.bound().handle.Helper()
	s.scope.level.Setenv(key, value)
}

// Context returns a context that is cancelled just before teardown begins, or
// when the test must stop. See [Suite.Context].
func (s *Basic) Context() context.Context { return s.bound().level.Context() }

// CleanupContext returns a context for teardown hooks and cleanups. See
// [Suite.CleanupContext].
func (s *Basic) CleanupContext() context.Context { return s.bound().level.CleanupContext() }

// Go calls fn on a new goroutine, which teardown waits for. See [Suite.Go].
func (s *Basic) Go(fn func(ctx context.Context)) { s.bound().level.Go(fn, stack.Caller()) }

// Acquire waits for one unit of each limit. See [Suite.Acquire].
func (s *Basic) Acquire(limits ...*Limit) { s.bound().acquire(limits) }
