//go:build go1.21

package loopvar

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Loops struct {
	*suite.Suite[Loops, struct{}]
}

func TestLoops(t *testing.T) { suite.Run(t, new(Loops)) }

var names = []string{"a", "b"}

func (s *Loops) pause() { s.Parallel() }

func (s *Loops) TestReported() {
	for i, name := range names {
		s.Run(name, func(s *Loops) {
			s.Parallel()
			s.Log(name, name) // want `^before Go 1.22, a parallel subtest sees only the last value of name: copy it in the loop with name := name$`
			s.Log(i)          // want `last value of i`
		})
	}
	for i := 0; i < 2; i++ {
		// The copy goes above this comment.
		suite.Subtest(s, "a", func(s *Loops) {
			s.pause()
			s.Run("b", func(s *Loops) { s.Log(i) }) // want `last value of i`
		})
	}
	for _, name := range names {
		s.T().Run(name, func(t *testing.T) {
			t.Cleanup(func() { t.Log(name) }) // want `last value of name`
			t.Parallel()
		})
	}
}

func (s *Loops) TestWithoutFix() {
	for i := 0; i < 4; i++ {
		s.Run("a", func(s *Loops) {
			s.Parallel()
			s.Log(i) // want `last value of i`
		})
		i++
	}
}

func (s *Loops) TestSilent() {
	for _, name := range names {
		s.Run(name, func(s *Loops) { s.Log(name) })
		s.Run(name, func(s *Loops) {
			name := name
			s.Parallel()
			s.Log(name)
		})
		s.Run("waits", func(s *Loops) {
			s.Run(name, func(s *Loops) {
				s.Parallel()
				s.Log(name)
			})
		})
		name := name
		s.Run(name, func(s *Loops) {
			s.Parallel()
			for _, r := range name {
				s.Log(r)
			}
		})
	}
}

type PausedByHook struct {
	*suite.Suite[PausedByHook, struct{}]
}

func TestPausedByHook(t *testing.T) { suite.Run(t, new(PausedByHook)) }

func (s *PausedByHook) SetupSubTest() { s.Parallel() }

func (s *PausedByHook) TestReported() {
	for _, name := range names {
		s.Run(name, func(s *PausedByHook) {
			s.Log(name) // want `last value of name`
		})
	}
}

func (s *Loops) TestDeferredPastThePause() {
	for _, name := range names {
		s.Run(name, func(s *Loops) {
			defer s.Log(name)
			defer func() {
				s.Log(name) // want `last value of name`
			}()
			s.Parallel()
		})
	}
}
