// Package names runs the same tests as suites or, if PLAIN is set, with t.Run alone.
package names

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestNames(t *testing.T) {
	run := func(t *testing.T) { suite.Run[letters, int](t) }
	if os.Getenv("PLAIN") != "" {
		run = plainLetters
	}
	run(t)
	t.Run("two words/slash", func(t *testing.T) { run(t); run(t); run(t) })
}

type letters struct{ *suite.Suite[letters, int] }

func (s *letters) TestA()  { subtests(s.T()) }
func (s *letters) TestAB() {}
func (s *letters) TestC()  {}
func (s *letters) TestÄ()  {}

func plainLetters(t *testing.T) {
	t.Run("TestA", subtests)
	for _, name := range []string{"TestAB", "TestC", "TestÄ"} {
		t.Run(name, func(*testing.T) {})
	}
}

func subtests(t *testing.T) {
	for _, name := range []string{"", "x", "x"} {
		t.Run(name, func(*testing.T) {})
	}
}
