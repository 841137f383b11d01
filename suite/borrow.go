package suite

import (
	"fmt"
	"testing"

	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/internal/lifecycle"
	"github.com/parasuite/parasuite/internal/stack"
)

// SetT binds a value to t outside any [Run], so that a plain test can borrow
// the code of a suite or a base. It calls no hook:
//
//	var r Rig
//	r.SetT(t)
//	r.SetupSuite()
//
// A borrowed value may be bound again, or passed to Run, but has no subtests. A
// nil t unbinds it. With new(testing.T), as a benchmark would pass, a failure
// panics with its message, and cleanups never run.
//
// On an instance that Run has bound, SetT fails the test unless t is that test.
func (s *Basic) SetT(t *testing.T) {
	switch old := s.scope; {
	case old != nil && old.level.IsOn(t):
	case old != nil && !old.isBorrowed() && !old.run.root.level.Ended():
		old.level.Errorf("SetT was called on an instance that suite.Run has bound to a test: start a subtest with s.Run, or call SetT on a new value")
	case t == nil:
		*s = Basic{}
	default:
		*s = borrow(t).Basic(0)
	}
}

// SetS completes testify's TestingSuite, so that helpers and linters take this
// for a suite. It does nothing, except fail a test that uses testify's Run.
func (s *Basic) SetS(testify.TestingSuite) {
	if stack.Current().Beyond("SetS").StartsIn(stack.NameOf(testify.Run)) {
		s.bound().level.Fatalf("this suite embeds parasuite's Basic, which testify's Run cannot run: import %q in place of %q",
			stack.PackageOf(NewLimit), stack.PackageOf(testify.Run))
	}
}

func borrow(t *testing.T) *scope {
	s := new(scope)
	lifecycle.Borrow(&s.level, t, s)
	s.use(t)
	return s
}

// isBorrowed reports whether s was made by SetT.
func (s *scope) isBorrowed() bool { return s.run == nil }

// zeroT stands in for new(testing.T), whose own Fatal would end the goroutine in silence.
type zeroT struct {
	testingT
	level *lifecycle.Level
}

func (t zeroT) Fatal(args ...any)                 { t.level.Fatalf("%s", fmt.Sprintln(args...)) }
func (t zeroT) Fatalf(format string, args ...any) { t.level.Fatalf(format, args...) }
