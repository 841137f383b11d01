package lifecycle

import (
	"fmt"
	"strings"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
)

const (
	leftRunning = "a goroutine is still busy after teardown, or waits for I/O or a mutex, so the bubble cannot end"
	stopIt      = "stop it in teardown; for an idle HTTP connection, give the test a Transport of its own and call CloseIdleConnections"
)

// awaitLeftovers waits for the goroutines that are left in b after teardown, and
// reports whether each has ended or is blocked for good. If not, it fails l.
func (l *Level) awaitLeftovers(b *bubble) bool {
	l.addWaits(1) // none of the test's steps is left for the sentry to watch
	defer l.addWaits(-1)
	var patience clock.Countdown
	for told := false; !clock.Wait(b.over, reportAfter, l.cutoff()); told = true {
		holders := newDump().clockHolders(b.id)
		if !told { // at once, since a later test that uses that connection crashes the binary
			report.Now("%s has not ended: %s%s\n%s", l.t.Name(), leftRunning, holders, stopIt)
		}
		if l.whyCancelled() != "" || patience.Over(l.suite.CleanupTimeout-reportAfter, l.cutoff()) {
			l.fail(l.script.Line(), fmt.Sprintf("%s%s\n%s", leftRunning, holders, stopIt))
			return false
		}
	}
	return true
}

// clockHolders lists the stacks of the goroutines for which a bubble's time stands still.
func (d *dump) clockHolders(bubble int) string {
	var stacks []string
	seen := map[string]bool{"": true}
	for _, g := range d.all {
		if g.Bubble != bubble || g.Durable {
			continue
		}
		if text := callsOf(g).Shown().String(); !seen[text] {
			seen[text], stacks = true, append(stacks, text)
		}
	}
	return strings.Join(stacks, "\nand")
}

// failForBlocked fails l for the goroutines that are left in b, but for those
// which it has failed for already.
func (l *Level) failForBlocked(b *bubble) {
	tornDown := clock.IsClosed(b.tornDown)
	message := "a goroutine is blocked for good, since fake time stops when the test ends: start it with Go, or stop it in teardown"
	if !tornDown {
		message = "deadlock in a function given to T().Cleanup, so the rest of teardown has not run: give it to the suite's Cleanup"
	}
	told := map[string]bool{}
	for _, g := range stack.All() {
		calls := callsOf(g).User()
		text := fmt.Sprint(message, calls)
		known := wasAbandoned(g.ID) || tornDown && g.Stack.Has(goRunName)
		if g.Bubble == b.id && !known && len(calls) > 0 && !told[text] {
			told[text] = true
			l.fail(l.lineOf(calls), text)
		}
	}
	if len(told) == 0 && (!tornDown || !l.t.Failed()) {
		l.Errorf("%s", message)
	}
}
