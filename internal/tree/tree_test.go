package tree

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/limit"
)

func TestLimitsAreHeldForTheNodesBelow(t *testing.T) {
	outer, inner := limit.New("outer", 1), limit.New("inner", 1)
	top := new(Node)
	middle := &Node{Parent: top}
	leaf := &Node{Parent: middle}
	released := 0
	top.Keep(Hold{outer, func() { released++ }})
	middle.Keep(Hold{inner, func() { released++ }})

	assert.Equal(t, []*limit.Limit{inner, outer}, leaf.Held())
	holder, name := leaf.Holder()
	assert.Same(t, middle, holder)
	assert.Equal(t, "inner", name)

	middle.ReleaseAll()
	middle.ReleaseAll()
	assert.Equal(t, 1, released)
	assert.Equal(t, []*limit.Limit{outer}, leaf.Held())
}

func TestStateSpreadsUpwards(t *testing.T) {
	top := new(Node)
	middle := &Node{Parent: top}
	leaf := &Node{Parent: middle}
	middle.NotePausedSubtest(leaf)
	leaf.Expose()
	assert.Equal(t, State{ExposedBelow: true}, top.State())
	assert.Equal(t, State{HasPaused: true, ExposedBelow: true}, middle.State())
	assert.Equal(t, State{Parallel: true, Exposed: true, ExposedBelow: true}, leaf.State())
}

func TestDirectoryFindsTheNearestTest(t *testing.T) {
	var d Directory[string]
	outer, inner := "outer", "inner"
	assert.Nil(t, d.Nearest(t))
	d.Add(t, &outer)
	t.Run("a/b", func(sub *testing.T) {
		assert.Same(t, &outer, d.Nearest(sub))
		d.Add(sub, &inner)
		d.NotePause(sub)
		assert.Same(t, &inner, d.Nearest(sub))
		assert.True(t, d.HasPausedBelow(t))
		assert.False(t, d.HasPausedBelow(sub))
		d.Remove(sub)
		assert.Same(t, &outer, d.Nearest(sub))
		assert.False(t, d.HasPausedBelow(t))
	})
}
