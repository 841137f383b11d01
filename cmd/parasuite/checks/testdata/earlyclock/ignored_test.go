package earlyclock

import (
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

// Ignored stands for all checks, which share the reading of these comments.
type Ignored struct{ suite.Basic }

func TestIgnored(t *testing.T) { suite.Run(t, new(Ignored)) }

func (s *Ignored) TestComments() {
	a := time.After(time.Second) //parasuite:ignore earlyclock it is meant to run out
	b := time.After(time.Second) // want `call Parallel first$`
	//parasuite:ignore loopvar,earlyclock: it is meant to run out,
	// and the reason goes on.
	c := time.After(time.Second)
	d := time.After(time.Second) // want `call Parallel first$`
	//parasuite:ignore because I say so
	e := time.After(time.Second) // want `first \(to ignore this, name the check: //parasuite:ignore earlyclock\)$`
	//parasuite:ignore earlyclock

	f := time.After(time.Second) // want `call Parallel first$`
	s.Parallel()
	use(a, b, c, d, e, f)
}
