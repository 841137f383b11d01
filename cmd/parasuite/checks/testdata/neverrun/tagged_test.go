//go:build slow

package neverrun

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestTagged(t *testing.T) { suite.Run(t, new(RunWithTheTag)) }
