package neverrun

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

// Exported is for other packages, which may call its methods.
type Exported struct{ suite.Basic }

func (s *Exported) BenchmarkRead(*testing.B) {}

func (s *Exported) TestRead() {}
