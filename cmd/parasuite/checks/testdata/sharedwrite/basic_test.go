package sharedwrite

import (
	"testing"

	"example.com/cases/base"
	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct {
	base.Family
	seen map[string]bool
}

func (*OnBasic) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Inherit: true} }

func (s *OnBasic) SetupSuite() { s.seen = map[string]bool{} }

func (s *OnBasic) TestWrite() {
	s.seen["a"] = true // want `is shared, .* list TestWrite in Options.Serial$`
	s.G().N++          // This G is the base's own method.
}
