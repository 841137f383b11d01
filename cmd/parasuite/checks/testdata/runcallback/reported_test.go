package runcallback

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Base struct{ suite.Basic }

type Other struct{ Base }

type Config struct{}

type Reported struct {
	Base
	n int
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (s *Reported) check() { s.Zero(s.n) }
func (s *Reported) count() { s.n++ }

func (s *Base) TestInBase() {
	s.Run("a", func() { s.True(true) }) // want `pass a func\(\*Base\)$`
}

func (s *Reported) TestFixed() {
	s.Run("a", func() { s.check() }) // want `^Run fails the test if given func\(\): a subtest has its own instance, so pass a func\(\*Reported\)$`
	s.Run("b", s.check)              // want `given func\(\)`
}

func (s *Reported) TestOtherTypes() {
	s.Run("a", func(*testing.T) {})                  // want `given func\(\*testing.T\)`
	s.Run("b", func(*Other) {})                      // want `given func\(\*Other\)`
	s.Run("c", func(*Config) {})                     // want `given func\(\*Config\)`
	s.Run("d", func(Reported) {})                    // want `given func\(Reported\)`
	s.Run("e", func(**Reported) {})                  // want `given func\(\*\*Reported\)`
	s.Run("f", func(*Reported) bool { return true }) // want `given func\(\*Reported\) bool: pass a`
	s.Run("g", nil)                                  // want `given untyped nil`
}

func (s *Reported) TestWithoutFix() {
	s.Run("sets a field", func() { s.count() })  // want `given func\(\)`
	s.Run("sets a field", s.count)               // want `given func\(\)`
	s.Run("hides s", func() { s := 1; _ = s })   // want `given func\(\)`
	s.Base.Run("no name", func() { s.check() })  // want `given func\(\)`
	for _, Reported := range []func(){s.check} { // The type cannot be named here.
		s.Run("variable", Reported)           // want `given func\(\)`
		s.Run("hidden", func() { s.check() }) // want `given func\(\)`
	}
}

func unreached(s *suite.Basic) {
	s.Run("a", func() {}) // want `pass a func\(\*suite.Basic\)$`
}
