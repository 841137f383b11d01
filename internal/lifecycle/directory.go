package lifecycle

import (
	"strings"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// directory has each host whose T the user has, and may pass to a suite or a
// fixture. A T does not tell its parent, so its name is the only way to the hosts
// above it. Names do not do for the T itself: packages p and p_test may each have
// an entry function of one name.
var directory = hosts{byT: map[*testing.T]*host{}, byName: map[string]*host{}, paused: map[*host]bool{}}

type hosts struct {
	mu     sync.Mutex
	byT    map[*testing.T]*host
	byName map[string]*host
	paused map[*host]bool // those that a suite's own hook has paused
}

func (d *hosts) add(h *host) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.byT[h.t] = h
	if !unofficial.InBubble() || d.byName[h.t.Name()] == nil { // a bubble's T is named after its parent
		d.byName[h.t.Name()] = h
	}
}

func (d *hosts) remove(h *host) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.byT, h.t)
	delete(d.paused, h)
	if d.byName[h.t.Name()] == h {
		delete(d.byName, h.t.Name())
	}
}

// nearest returns the host of t or of the nearest test above it, or nil.
func (d *hosts) nearest(t *testing.T) *host {
	d.mu.Lock()
	defer d.mu.Unlock()
	if h := d.byT[t]; h != nil {
		return h
	}
	name := t.Name()
	if unofficial.InBubble() {
		name += "/"
	}
	for slash := strings.LastIndexByte(name, '/'); slash >= 0; slash = strings.LastIndexByte(name[:slash], '/') {
		if h := d.byName[name[:slash]]; h != nil {
			return h
		}
	}
	return nil
}

// notePause records that a suite has paused h's T. The test that started that T
// is a plain one, so no level has seen it pause.
func (d *hosts) notePause(h *host) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.paused[h] = true
}

// hasPausedBelow reports whether notePause was called for a subtest of h's T.
func (d *hosts) hasPausedBelow(h *host) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for other := range d.paused {
		if strings.HasPrefix(other.t.Name(), h.t.Name()+"/") {
			return true
		}
	}
	return false
}
