package lifecycle

import "github.com/parasuite/parasuite/internal/stop"

const notRun = "not run: %s"

// haltIfStopping ends a level that is about to begin or to resume, if the run
// is ending early. Only under -failfast, where something has failed already,
// is it skipped: otherwise a skip would read as success.
func (l *Level) haltIfStopping() {
	stop.Poll()
	if cause := l.suite.watch.Cause(); cause != "" {
		l.halt()
		l.Fatalf(notRun, cause)
	}
	if stop.Failed() {
		l.halt()
		l.Logf(notRun, "-failfast is set and a test has failed")
		l.t.SkipNow()
	}
}

// failIfStopped fails a level that was running when its suite had to stop.
func (l *Level) failIfStopped() {
	stop.Poll()
	if cause := l.suite.watch.Cause(); cause != "" && l.halt() {
		l.Errorf("stopped early: %s", cause)
	}
}

// halt records that l has been told of an early stop, and reports whether that is news.
func (l *Level) halt() (first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	first, l.halted = !l.halted, true
	return first
}

// noteFailure tells all suites if l has failed under -failfast.
func (l *Level) noteFailure() {
	if l.suite.watch.FailFast() && l.node.T.Failed() {
		stop.NoteFailure()
	}
}
