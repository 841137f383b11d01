package neverrun_test

import (
	"testing"

	"example.com/cases/neverrun"
	"github.com/parasuite/parasuite/suite"
)

func TestOutside(t *testing.T) { suite.Run(t, new(neverrun.RunOutside)) }
