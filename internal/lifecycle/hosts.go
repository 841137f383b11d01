package lifecycle

import (
	"strings"
	"sync"
	"testing"
)

// hosts has the first level on each *testing.T that the user may pass to
// another suite. A T does not tell its parent, so its name is the only way to
// the levels above it. Names do not do for the T itself: packages p and p_test
// may each have an entry function of one name.
var hosts = struct {
	sync.Mutex
	byT    map[*testing.T]*Level
	byName map[string]*Level
}{byT: map[*testing.T]*Level{}, byName: map[string]*Level{}}

// T returns the level's *testing.T, for the user.
func (l *Level) T() *testing.T {
	if l.host.expose() {
		for h := l.host; h != nil; h = h.above() {
			set(h, &h.hasPlain, true)
		}
	}
	return l.t
}

// expose puts l in hosts, and reports whether it had to.
func (l *Level) expose() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.exposed || l.now() >= unwinding {
		return false
	}
	l.ensureEnd()
	hosts.Lock()
	defer hosts.Unlock()
	l.enter()
	return true
}

// join finds a new suite's place among the levels that are open.
func (l *Level) join() {
	hosts.Lock()
	defer hosts.Unlock()
	if h := hosts.byT[l.t]; h != nil {
		l.host, l.up = h, h
		return
	}
	l.host, l.up, l.hasPlain = l, hostAbove(l.t.Name()), true
	l.enter()
}

func hostAbove(name string) *Level {
	slash := strings.LastIndexByte(name, '/')
	if slash < 0 {
		return nil
	}
	if h := hosts.byName[name[:slash]]; h != nil {
		return h
	}
	return hostAbove(name[:slash])
}

// enter puts l in hosts, which must be locked.
func (l *Level) enter() {
	l.exposed = true
	hosts.byT[l.t], hosts.byName[l.t.Name()] = l, l
}

// withdraw takes l out of hosts.
func (l *Level) withdraw() {
	hosts.Lock()
	defer hosts.Unlock()
	delete(hosts.byT, l.t)
	if hosts.byName[l.t.Name()] == l {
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
