package verify

import (
	"context"
	"testing"
	"time"

	"github.com/agiledragon/gomonkey/v2"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type frozenSuite struct {
	suite.Basic
	ended chan struct{}
}

func (s *frozenSuite) TestGo() { s.Go(func(ctx context.Context) { <-ctx.Done(); close(s.ended) }) }

// A patched time.Now has no monotonic reading, and nor has the time in a synctest bubble.
func TestPatchedClockIsNoBubble(t *testing.T) {
	frozen := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
	t.Cleanup(gomonkey.ApplyFunc(time.Now, func() time.Time { return frozen }).Reset)
	require.Equal(t, frozen, time.Now())
	ended := make(chan struct{})
	require.True(t, t.Run("suite", func(t *testing.T) { suite.Run(t, &frozenSuite{ended: ended}) }))
	<-ended
}
