package lifecycle

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Settled reports whether there is nothing left to wait for, after all suites have
// been stopped: each level has ended, or the watchdog has done what it can for it.
func Settled() bool { return dog.Settled() }

var exitOnce sync.Once

// onStop is called when a suite has to stop. After a signal it sees to it that the
// process ends, unless Main does that.
func onStop() {
	dog.Wake()
	if stop.Interrupted() && !stop.HasMain() {
		exitOnce.Do(func() { time.AfterFunc(0, exitWhenSettled) })
	}
}

// exitWhenSettled polls from a timer, so that teardown which looks for leaked
// goroutines finds none of ours.
func exitWhenSettled() {
	if !Settled() {
		time.AfterFunc(10*time.Millisecond, exitWhenSettled)
	} else if !AwaitTests(nil) {
		Quit()
	}
}

// AwaitTests gives package testing a second to end the run by itself after a signal,
// and reports whether it has. The entry functions' own cleanups get longer. If ended
// is not nil, it is closed when the tests have ended.
func AwaitTests(ended <-chan struct{}) bool {
	var patience clock.Countdown
	for more := true; more; {
		if clock.Wait(ended, time.Second, time.Time{}) || !stack.AnyHas(unofficial.Tests) {
			return true
		}
		more = !dog.AnyOpen() && stack.AnyHas(unofficial.RunCleanup) && !patience.Over(stop.DefaultCleanupTimeout, time.Time{})
	}
	return false
}

// Quit prints the failures so far, and ends a process that has been interrupted.
func Quit() {
	printHeldFailures()
	report.Now("exiting while a test is still running: %s", stop.Cause())
	os.Exit(1)
}

// noteInterrupted is called when a suite on t has ended after a signal. Once the last
// one has, Go must start no plain test, which the exit would cut off before its cleanups.
func noteInterrupted(t *testing.T) {
	held.Lock()
	defer held.Unlock()
	held.stopped = append(held.stopped, t)
	if !dog.AnyOpen() {
		unofficial.StartNoMoreTests()
	}
}
