package limit

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlanSortsAndLeavesOutWhatIsHeld(t *testing.T) {
	a, b, c := New("a", 1), New("b", 1), New("c", 1)
	plan, err := Plan([]*Limit{a}, []*Limit{c, a, b, c})
	require.NoError(t, err)
	assert.Equal(t, []*Limit{b, c}, plan)

	_, err = Plan([]*Limit{a, c}, []*Limit{b})
	assert.ErrorContains(t, err, `taking limit "b" while limit "c" is held`)
}

func TestCancellationTakesNothing(t *testing.T) {
	l := New("l", 1)
	ctx, cancel := context.WithCancel(context.Background())
	release, err := l.Take(ctx)
	require.NoError(t, err)
	go cancel()
	_, err = l.Take(ctx)
	assert.Equal(t, errCancelled, err, "it is full")
	release()
	_, err = l.Take(ctx)
	assert.Equal(t, errCancelled, err, "it is free, but ctx is done")
	assert.Empty(t, l.taken)
}
