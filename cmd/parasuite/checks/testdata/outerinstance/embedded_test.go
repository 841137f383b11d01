package outerinstance

import (
	"testing"

	. "github.com/parasuite/parasuite/suite"
	must "github.com/stretchr/testify/require"
)

type Größe struct {
	Suite[Größe, struct{}]
	*must.Assertions
}

func TestGröße(t *testing.T) { Run[Größe, struct{}](t) }

func (ß *Größe) TestPlain() {
	ß.T().Run("ä", func(t *testing.T) {
		ß.True(true)           // want `ß.True stops`
		must.True(ß.T(), true) // want `must.True stops`
	})
}
