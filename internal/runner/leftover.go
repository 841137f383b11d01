package runner

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
)

const (
	leftRunning = "a goroutine is still busy after teardown, or waits for I/O or a mutex, so the bubble cannot end"
	stopIt      = "stop it in teardown; for an idle HTTP connection, give the test a Transport of its own and call CloseIdleConnections"
)

// awaitLeftovers waits for the goroutines that are left in b after teardown, and
// reports whether each has ended or is blocked for good. If not, it fails the test.
func (b *Bubble) awaitLeftovers(t *testing.T) bool {
	var patience clock.Countdown
	for told := false; !clock.Wait(b.over, time.Second, b.test.Cutoff()); told = true {
		holders := ClockHolders(stack.All(), b.id)
		if !told { // at once, since a later test that uses that connection crashes the binary
			report.Now("%s has not ended: %s%s\n%s", t.Name(), leftRunning, holders, stopIt)
		}
		if b.test.Stopping() || patience.Over(b.cleanupTimeout-time.Second, b.test.Cutoff()) {
			b.test.Fail(nil, fmt.Sprintf("%s%s\n%s", leftRunning, holders, stopIt))
			return false
		}
	}
	return true
}

// ClockHolders lists the stacks of the goroutines for which a bubble's time stands still.
func ClockHolders(all []stack.Goroutine, bubble int) string {
	var stacks []string
	seen := map[string]bool{"": true}
	for _, g := range all {
		if g.Bubble != bubble || g.Durable {
			continue
		}
		if text := callsOf(g).Shown().String(); !seen[text] {
			seen[text], stacks = true, append(stacks, text)
		}
	}
	return strings.Join(stacks, "\nand")
}

// failForBlocked fails the test for the goroutines that are left in b, but for those
// which it has failed for already.
func (b *Bubble) failForBlocked(t *testing.T) {
	tornDown := clock.IsClosed(b.tornDown)
	message := "a goroutine is blocked for good, since fake time stops when the test ends: start it with Go, or stop it in teardown"
	if !tornDown {
		message = "deadlock in a function given to T().Cleanup, so the rest of teardown has not run: give it to the suite's Cleanup"
	}
	told := map[string]bool{}
	for _, g := range b.goroutines() {
		calls := callsOf(g).User()
		text := fmt.Sprint(message, calls)
		known := WasAbandoned(g.ID) || tornDown && g.Stack.Has(GoName)
		if g.Bubble == b.id && !known && len(calls) > 0 && !told[text] {
			told[text] = true
			b.test.Fail(calls, text)
		}
	}
	if len(told) == 0 && (!tornDown || !t.Failed()) {
		b.test.Fail(nil, message+b.whyNoStack())
	}
}
