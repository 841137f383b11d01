package lifecycle

import (
	"strings"
	"sync"
	"testing"
)

// hosts has the first level on each *testing.T that the user may pass to
// another suite, by the test's name. A T does not tell its parent, so its name
// is the only way to the levels above it.
var hosts = struct {
	sync.Mutex
	byName map[string]*Level
}{byName: map[string]*Level{}}

// T returns the level's *testing.T, for the user.
func (l *Level) T() *testing.T {
	h := l.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.exposed && h.now() < unwinding {
		h.exposed = true
		h.ensureEnd()
		hosts.Lock()
		defer hosts.Unlock()
		hosts.byName[h.t.Name()] = h
	}
	return l.t
}

// join finds a new suite's place among the levels that are open.
func (l *Level) join() {
	hosts.Lock()
	defer hosts.Unlock()
	l.up = nearestHost(l.t.Name())
	if l.up != nil && l.up.t == l.t {
		l.host = l.up
		return
	}
	l.host, l.exposed = l, true
	hosts.byName[l.t.Name()] = l
}

func nearestHost(name string) *Level {
	for {
		slash := strings.LastIndexByte(name, '/')
		if h := hosts.byName[name]; h != nil || slash < 0 {
			return h
		}
		name = name[:slash]
	}
}

// withdraw takes l out of hosts.
func (l *Level) withdraw() {
	if get(l, &l.exposed) {
		hosts.Lock()
		defer hosts.Unlock()
		delete(hosts.byName, l.t.Name())
	}
}

// above returns the host of the nearest test above l's t, or nil.
func (l *Level) above() *Level {
	if l.host.up == nil {
		return nil
	}
	return l.host.up.host
}
