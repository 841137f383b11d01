package neverrun

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct{ suite.Basic }

func (s *Silent) BenchmarkCalled(*testing.B) {}

func BenchmarkFunction(b *testing.B) {
	var s interface{ BenchmarkCalled(*testing.B) } = new(Silent)
	s.BenchmarkCalled(b)
}

func (s *Silent) Fuzzy() {}

func (s *Silent) FuzzInput() []byte { return nil }

func (s *Silent) BenchmarkWith(int) {}

type noSuite struct{}

func (noSuite) BenchmarkOther(*testing.B) {}
