package neverrun

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
}

func (s *Reported) BenchmarkSum(*testing.B) {} // want `^BenchmarkSum never runs, since a suite runs only Test methods: make it a function that takes a \*testing.B$`

func (s *Reported) Benchmark() {} // want `Benchmark never runs`

type OnBasic[T any] struct{ suite.Basic }

func (s *OnBasic[T]) Fuzz_parse(*testing.F) {} // want `Fuzz_parse never runs.* \*testing.F$`
