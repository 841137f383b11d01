package lifecycle

import (
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
)

// A sentry looks after the open levels of one outermost suite. Its rounds run
// from a timer, so it has no goroutine between them, and never one in a bubble.
type sentry struct {
	withheld withheld

	mu     sync.Mutex    // guards what follows, and the links of each post
	newest *Level        // the head of the list
	tick   time.Duration // between rounds; zero while there are none
	timer  *time.Timer
	calm   int // rounds in a row in which no level has ended or was likely to

	rounds sync.Mutex // held for a round, and guards what follows
	levels []*Level
	told   map[string]bool // the hung goroutines that have been reported
}

// A post is a level's place with its sentry.
type post struct {
	listed     bool
	prev, next *Level
	vigil      *vigil // only rounds use it
}

// alertTick is the tick once a level has been cancelled.
const alertTick = 10 * time.Millisecond

// tick returns how often a sentry must look at the suite's levels, for a timeout
// to be at most a few percent late.
func (s *suite) tick() time.Duration {
	if s.Timeout == 0 {
		return clock.Tick
	}
	return clock.Shorter(s.Timeout/50+time.Millisecond, clock.Tick)
}

func (s *sentry) add(l *Level) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l.post.listed, l.post.next = true, s.newest
	if s.newest != nil {
		s.newest.post.prev = l
	}
	s.newest = l
}

func (s *sentry) remove(l *Level) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.post.listed {
		s.unlink(&l.post)
		s.calm = 0
	}
	if s.newest == nil && s.tick != 0 {
		s.timer.Stop()
		s.tick = 0
		patrols.Delete(s)
	}
}

func (s *sentry) unlink(p *post) {
	if p.next != nil {
		p.next.post.prev = p.prev
	}
	if p.prev != nil {
		p.prev.post.next = p.next
	} else {
		s.newest = p.next
	}
	p.listed, p.prev, p.next = false, nil, nil
}

// alert starts frequent rounds, because a level has been cancelled.
func (s *sentry) alert() { s.patrol(alertTick) }

// patrol sees to it that s makes rounds at least every tick, until no level is
// open. It must not be called in a bubble.
func (s *sentry) patrol(tick time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.newest == nil || s.tick != 0 && s.tick <= tick:
		return
	case s.timer == nil:
		s.timer = time.AfterFunc(tick, s.makeRound)
	default:
		s.timer.Reset(0)
	}
	s.tick, s.calm = tick, 0
	patrols.Store(s, true)
}

func (s *sentry) makeRound() {
	s.rounds.Lock()
	defer s.rounds.Unlock()
	r := round{sentry: s, start: time.Now(), settled: true}
	s.list()
	for _, l := range s.levels {
		r.visit(l)
	}
	if r.hung {
		s.printWithheld()
	}
	s.rest(r)
}

// list puts the open levels in s.levels, innermost first.
func (s *sentry) list() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for l := s.newest; l != nil; l = l.post.next {
		s.levels = append(s.levels, l)
	}
}

// rest ends a round. After a long one it sleeps for longer, to leave the
// processor to the tests.
func (s *sentry) rest(r round) {
	for i := range s.levels {
		s.levels[i] = nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.levels, s.calm = s.levels[:0], s.calm+1; !r.settled {
		s.calm = 0
	}
	if s.tick == 0 {
		return
	}
	if r.cancelled {
		s.tick = clock.Shorter(s.tick, alertTick)
	}
	s.timer.Reset(clock.Shorter(s.tick+10*time.Since(r.start), clock.Tick))
}

// printWithheld prints the failures so far, including those of open tests that
// have not passed through the library.
func (s *sentry) printWithheld() {
	for i := len(s.levels) - 1; i >= 0; i-- {
		s.levels[i].whileOpen(s.levels[i].noteFailure)
	}
	s.withheld.print()
}

// patrols has the sentries that make rounds.
var patrols sync.Map

// AnyOpen reports whether a suite has yet to end, after all have been stopped.
func AnyOpen() (open bool) {
	patrols.Range(func(_, _ any) bool {
		open = true
		return false
	})
	return open
}

// Settled reports whether there is nothing left to wait for, after all suites have
// been stopped: each has been torn down, hangs, or waits for a test that does.
func Settled() bool {
	settled := true
	patrols.Range(func(key, _ any) bool {
		s := key.(*sentry)
		settled = get(&s.mu, &s.calm) >= 5 // one round may fall between two tests
		return settled
	})
	return settled
}
