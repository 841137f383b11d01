package tree

import (
	"strings"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Directory finds the V that belongs to a T, or to the nearest test above it.
// Its zero value is empty.
//
// A T does not tell its parent, so its name is the way to the tests above it. Names
// do not do for the T itself: packages p and p_test may each have an entry function
// of one name.
type Directory[V any] struct {
	mu     sync.Mutex
	values map[*testing.T]*V
	byName map[string]*testing.T
	paused map[*testing.T]bool
}

// Add enters t.
func (d *Directory[V]) Add(t *testing.T, value *V) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.values == nil {
		d.values, d.byName, d.paused = map[*testing.T]*V{}, map[string]*testing.T{}, map[*testing.T]bool{}
	}
	d.values[t] = value
	if d.byName[t.Name()] == nil || !unofficial.InBubble() { // a bubble's T is named after its parent
		d.byName[t.Name()] = t
	}
}

// Remove forgets t.
func (d *Directory[V]) Remove(t *testing.T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.values, t)
	delete(d.paused, t)
	if d.byName[t.Name()] == t {
		delete(d.byName, t.Name())
	}
}

// Nearest returns the value of t or of the nearest test above it, or nil.
func (d *Directory[V]) Nearest(t *testing.T) *V {
	d.mu.Lock()
	defer d.mu.Unlock()
	if value := d.values[t]; value != nil {
		return value
	}
	name := t.Name()
	if unofficial.InBubble() {
		name += "/"
	}
	for slash := strings.LastIndexByte(name, '/'); slash >= 0; slash = strings.LastIndexByte(name[:slash], '/') {
		if above := d.byName[name[:slash]]; above != nil {
			return d.values[above]
		}
	}
	return nil
}

// NotePause records that a suite has paused t, which has been entered. The test that
// started t is a plain one, so no node has seen the pause.
func (d *Directory[V]) NotePause(t *testing.T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.values[t] != nil {
		d.paused[t] = true
	}
}

// HasPausedBelow reports whether NotePause was called for a test below t.
func (d *Directory[V]) HasPausedBelow(t *testing.T) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for other := range d.paused {
		if strings.HasPrefix(other.Name(), t.Name()+"/") {
			return true
		}
	}
	return false
}
