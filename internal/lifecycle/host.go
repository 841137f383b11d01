package lifecycle

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A host is the state of one *testing.T. A test or subtest has one of its own,
// and a suite shares that of the test or the earlier suite that it runs on.
type host struct {
	t       *testing.T
	first   *Level // the first level on t, and so the last to end
	above   *host  // that of the nearest test above t, or nil
	serial  bool   // t is listed in Options.Serial
	running int32  // atomic: calls of t.Run in progress

	mu        sync.Mutex // guards what follows
	exposed   bool       // the user has t
	hasPlain  bool       // it is exposed, or a test below it is
	settingUp bool       // a SetupSuite is running
	parallel  bool
	hasPaused bool // a subtest has paused
	toldHeld  bool // a log line has said that its limits keep tests sequential
	held      []hold
	waited    time.Duration
}

// occupy gives l a host of its own, below that of l.up.
func (l *Level) occupy(t *testing.T) {
	l.host = &l.ownHost
	l.host.t, l.host.first = t, l
	if l.up != nil {
		l.host.above = l.up.host
	}
}

func (h *host) isRunningSubtest() bool { return atomic.LoadInt32(&h.running) > 0 }

// T returns the level's *testing.T, for the user.
func (l *Level) T() *testing.T {
	exitIfAbandoned()
	if h := l.host; !get(&h.mu, &h.exposed) {
		h.expose()
	}
	return get(&l.mu, &l.t)
}

// expose notes that the user may start plain subtests or a suite on h's T.
func (h *host) expose() {
	h.first.whileOpen(func() {
		h.first.ensureEnd()
		directory.add(h)
		set(&h.mu, &h.exposed, true)
	})
	for ; h != nil; h = h.above {
		set(&h.mu, &h.hasPlain, true)
	}
}

// whileOpen calls fn with l.mu held, unless l has ended.
func (l *Level) whileOpen(fn func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.phase != ended {
		fn()
	}
}

// close lets go of all that h has taken.
func (h *host) close() {
	for _, held := range set(&h.mu, &h.held, nil) {
		held.release()
	}
	if get(&h.mu, &h.exposed) {
		directory.remove(h)
	}
}
