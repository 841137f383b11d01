package lifecycle

import "github.com/parasuite/parasuite/internal/stop"

const notRun = "not run: %s"

// haltIfStopping ends a level that is about to begin or to resume, if the run
// is ending early. Only under -failfast, where something has failed already,
// is it skipped: otherwise a skip would read as success.
func (l *Level) haltIfStopping() {
	if cause := l.suite.watch.Cause(); cause != "" {
		l.halted = true
		l.Fatalf(notRun, cause)
	}
	if stop.Failed() {
		l.halted = true
		l.Logf(notRun, "-failfast is set and a test has failed")
		l.t.SkipNow()
	}
}

// failIfStopped fails a level that was running when its suite had to stop.
func (l *Level) failIfStopped() {
	if cause := l.suite.watch.Cause(); cause != "" && !l.halted {
		l.halted = true
		l.Errorf("stopped early: %s", cause)
	}
}

// watchForFailure has a test's last cleanup note its failure, under -failfast.
func (l *Level) watchForFailure() {
	if l.suite.watch.FailFast() {
		l.t.Cleanup(l.noteFailure)
	}
}

// noteFailure tells the sentry, and under -failfast all suites, if l has failed.
func (l *Level) noteFailure() {
	if !l.host.t.Failed() {
		return
	}
	l.suite.sentry.withheld.add(l.host.t.Name())
	if l.suite.watch.FailFast() {
		stop.NoteFailure()
	}
}
