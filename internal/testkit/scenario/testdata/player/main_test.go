// Package player runs the scenarios in the file "scenarios" as real suites, and
// writes what it saw to the file "journal".
package player

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/testkit/scenario"
	"github.com/parasuite/parasuite/suite"
)

var (
	mu    sync.Mutex // guards these, and each level's below
	now   int        // counts events
	holds []*hold
)

// A hold is the time from a level's Acquire to its last event.
type hold struct{ limit, from, to int }

func TestMain(m *testing.M) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt) // starts a goroutine of Go's that never ends
	signal.Stop(signals)
	if interrupting {
		pressCtrlC()
	}
	before := runtime.NumGoroutine()
	if !interrupting {
		defer runtime.KeepAlive(divertStderr())
	}
	if m.Run(); interrupting {
		return
	}
	close(released)
	checkGoroutines(before)
	checkLimits()
	if isolate.Child == nil {
		write(scenario.Entry{End: true})
	}
}

var file, fileErr = os.OpenFile("journal", os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)

// write adds to the journal at once, since the process may end at any time.
func write(e scenario.Entry) {
	if err := json.NewEncoder(file).Encode(e); err != nil {
		panic(fmt.Sprint(fileErr, err))
	}
}

func journal(test string, e scenario.Event) {
	if isolate.Child != nil {
		test = scenario.Key(test, isolate.Child.Test)
	}
	write(scenario.Entry{Test: test, Event: e})
}

// divertStderr keeps reports of hung tests, whose number depends on timing, out of
// the output. A crash still shows there, as long as the old file is kept from being collected.
func divertStderr() (old os.File) {
	file, err := os.Create("stderr")
	if err != nil {
		panic(err)
	}
	old, *os.Stderr = *os.Stderr, *file
	return old
}

func checkGoroutines(want int) {
	for patience := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > want; time.Sleep(time.Millisecond) {
		if time.Now().After(patience) {
			stacks := make([]byte, 1<<14)
			write(scenario.Entry{Violation: "goroutines leaked:\n" + string(stacks[:runtime.Stack(stacks, true)])})
			return
		}
	}
}

func checkLimits() {
	for _, h := range holds {
		holders := 0
		for _, other := range holds {
			if other.limit == h.limit && other.from <= h.from && h.from <= other.to {
				holders++
			}
		}
		if holders > scenario.LimitSizes[h.limit] {
			write(scenario.Entry{Violation: fmt.Sprintf("limit %d had %d holders", h.limit, holders)})
		}
	}
}

func TestBatch(t *testing.T) {
	text, err := os.ReadFile("scenarios")
	require.NoError(t, err)
	var scenarios []*scenario.Scenario
	require.NoError(t, json.Unmarshal(text, &scenarios))
	for i, s := range scenarios {
		s := s
		t.Run(strconv.Itoa(i), func(t *testing.T) { play(t, s) })
	}
}

func play(t *testing.T, s *scenario.Scenario) {
	if s.ParallelEntry {
		t.Parallel()
	}
	b := base{scenario: s, levels: &sync.Map{}}
	switch s.Hooks {
	case scenario.AllHooks:
		run(t, &allHooks{setupHooks{b}})
	case scenario.SetupHooks:
		run(t, &setupHooks{b})
	case scenario.TeardownHooks:
		run(t, &teardownHooks{b})
	case scenario.NoHooks:
		run(t, &noHooks{b})
	}
}

func run[T any, P suite.Pointer[T, none]](t *testing.T, value P) {
	suite.Run[T, none, P](t, value)
}
