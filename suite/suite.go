package suite

import (
	"context"
	"testing"

	untraced "github.com/parasuite/parasuite/internal/untraced/assert"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/stack"
)

// Suite makes a struct a test suite. Embed it, by pointer or by value, directly
// or through other structs. T is the struct that embeds it, and G is the type
// of the data that all its tests share.
//
// Besides testify's assertions and the methods below, a Suite has these methods
// of [testing.T]: Helper, Log, Logf, Fatal, Fatalf, Skip, Skipf, SkipNow,
// Skipped, Failed, Name, TempDir and Deadline; and Chdir, Attr, Output and
// ArtifactDir where the toolchain has them. Error, Errorf, Fail and FailNow are
// the assertions of those names.
//
// A suite that needs neither G nor Parent compiles faster on [Basic].
//
// A Suite is of use only in an instance that [Run] has bound to a test.
type Suite[T, G any] struct {
	*assert.Assertions
	testingT
	scope *scope
	owner shape.Part // the T that embeds it
}

// Instance is any pointer to a struct that embeds [Suite] or [Basic].
type Instance interface {
	bound() *scope
}

func (s *Suite[T, G]) bound() *scope {
	if s == nil || s.scope == nil {
		panic("suite: this Suite is not bound to a test: use the instance that suite.Run gives to a hook, a test or a callback")
	}
	return s.scope
}

// T returns the test that this instance belongs to.
//
// A subtest started with T().Run is a plain one, with no instance and no hooks.
// A call of T().Parallel is not seen by [Options] and [Suite.Acquire].
func (s *Suite[T, G]) T() *testing.T { return s.bound().level.T() }

// G returns the data that all instances share. Each call of [Run] starts with a
// new, zero G. Parallel tests must lock their own writes to it.
func (s *Suite[T, G]) G() *G { return s.bound().run.global.(*G) }

// Parent returns the instance of a subtest's parent or, for a test, the one
// that ran SetupSuite. For that one it returns nil.
func (s *Suite[T, G]) Parent() *T {
	parent := s.bound().parent
	if parent == nil || parent.instance == nil {
		return nil
	}
	return parent.run.layout.Part(parent.instance, s.owner).(*T)
}

// Assert returns assertions that fail this instance's test and let it go on.
func (s *Suite[T, G]) Assert() *assert.Assertions { return &s.bound().asserts }

// Require returns assertions that fail this instance's test and end it.
func (s *Suite[T, G]) Require() *require.Assertions { return &s.bound().requires }

// Run runs fn as a subtest with an instance of its own, between SetupSubTest
// and TearDownSubTest. Like [testing.T.Run] it returns when the subtest has
// ended or called Parallel, and reports whether it has passed so far.
//
// The callback must use the instance that it is given, not the enclosing one.
// Naming its parameter like the receiver makes sure of that.
func (s *Suite[T, G]) Run(name string, fn func(*T)) bool {
	child := s.bound().child(untraced.Func[*T](fn), s.owner)
	return s.scope.level.Run(name, child.level.Subtest(child))
}

// Subtest is like [Suite.Run], but gives fn an instance of the same type as s.
// Use it in a suite whose Suite comes from a base that is not generic, where
// Run would give only the base.
func Subtest[S Instance](s S, name string, fn func(S)) bool {
	child := s.bound().childLike(s, untraced.Func[S](fn))
	return child != nil && child.parent.level.Run(name, child.level.Subtest(child))
}

// Parallel makes the test parallel, as [testing.T.Parallel] does. It may be
// called from a hook or a body, and more than once. It does nothing during
// teardown, in a method listed in Options.Serial, or below a test that holds a
// [Limit].
//
// By the time a body calls it, SetupTest has run. Set Options.Parallel to have
// setups overlap too.
func (s *Suite[T, G]) Parallel() { s.bound().level.Parallel() }

// Cleanup registers fn to run after the test and all its subtests, as
// [testing.T.Cleanup] does. Cleanups and teardown hooks run last in, first out.
// A panic in fn fails only this test, and the rest of its teardown still runs.
func (s *Suite[T, G]) Cleanup(fn func()) {
	s.bound().handle.Helper()
	s.scope.level.Cleanup(fn)
}

// Setenv sets an environment variable until the test ends, as
// [testing.T.Setenv] does. It fails a test that shares its process with parallel
// ones: set Options.Isolate, or list the method in Options.Serial.
func (s *Suite[T, G]) Setenv(key, value string) {
	s.bound().handle.Helper()
	s.scope.level.Setenv(key, value)
}

// Context returns a context that derives from the parent's. It stays live while
// parallel subtests run, and is cancelled just before teardown begins. It is
// cancelled sooner by Options.Timeout, by a failure in [Suite.Go], shortly
// before go test's -timeout, and by Ctrl-C.
//
// Under Options.Synctest it belongs to the test's bubble. Within a synctest.Test
// of your own, use that bubble's t.Context: a wait on this one stops the fake
// clock, and Go crashes if it cancels one that the bubble derived from it.
func (s *Suite[T, G]) Context() context.Context { return s.bound().level.Context() }

// CleanupContext returns a context for teardown hooks and cleanups, where
// [Suite.Context] is already cancelled. Each call gives a new one, which ends
// after Options.CleanupTimeout, or just before go test's -timeout if that is sooner.
func (s *Suite[T, G]) CleanupContext() context.Context { return s.bound().level.CleanupContext() }

// Go calls fn with [Suite.Context] on a new goroutine, and registers a cleanup
// that waits for it. So a goroutine started in a body has ended before the
// teardown hooks, and one started in SetupTest may be stopped by TearDownTest.
//
// A panic, Fatal or failing Require in fn fails the test and cancels its
// context. If fn outlasts the wait by Options.CleanupTimeout, the test fails and
// teardown goes on.
func (s *Suite[T, G]) Go(fn func(ctx context.Context)) { s.bound().level.Go(fn, stack.Caller()) }
