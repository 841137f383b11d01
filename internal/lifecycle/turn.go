package lifecycle

import (
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/profile"
)

// With isolation turned off, the suites that ask for it take turns in this process.
var turn struct {
	sync.Mutex
	holder *Level
}

// turnTaken is full while there is a holder.
var turnTaken = make(chan struct{}, 1)

// awaitTurn waits until it is the turn of the suite l, or until the run stops.
func awaitTurn(l *Level) {
	for up := l.up; up != nil; up = up.up {
		if setup := suiteInSetup(up); up.kind != suiteLevel && up.suite.isolation == inTurn || setup != nil && setup.suite.isolation == inTurn {
			return // it runs within the turn of that suite
		}
	}
	turn.Lock()
	next := turn.holder != nil && turn.holder.node == l.node
	if next {
		turn.holder = l // it follows the holder on one T
	}
	turn.Unlock()
	if next {
		return
	}
	defer l.beginWait(profile.Span{Phase: "limit", Name: "Options.Isolate", Size: 1})()
	select {
	case turnTaken <- struct{}{}:
		turn.Lock()
		defer turn.Unlock()
		turn.holder = l
	case <-l.realContext().Done():
	}
}

// endTurn ends the turn of l, if it is that. The suite has been torn down by then, and has
// undone its Setenv and Chdir.
func endTurn(l *Level) {
	turn.Lock()
	defer turn.Unlock()
	if turn.holder == l {
		turn.holder = nil
		<-turnTaken
	}
}

// endTurnIfIdle ends the turn of l if its teardown does not follow its tests. Its T then
// has other work, which may need a -parallel slot that a waiting suite is holding.
func endTurnIfIdle(l *Level) {
	time.AfterFunc(time.Second, func() {
		if l.currentPhase() == waiting {
			endTurn(l)
		}
	})
}
