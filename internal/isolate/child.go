package isolate

import (
	"encoding/json"
	"os"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/origin"
	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/share"
	"github.com/parasuite/parasuite/internal/stop"
)

// beatInterval is how often a child shows that it is alive, and looks for a request to stop.
const beatInterval = 50 * time.Millisecond

// A heartbeat is one of these bytes.
const (
	idle    byte = iota
	watched      // a suite or Main is open, so after a stop the child bounds each step of its teardown itself
)

// Child is this process's order, or nil if it is no child.
var Child *Order

func init() {
	if origin.Order == "" {
		return
	}
	Child = new(Order)
	if err := Child.obey(origin.Order); err != nil {
		report.Now("%s: %v", origin.OrderVariable, err)
		os.Exit(2)
	}
}

// obey makes this process the child that text describes.
func (o *Order) obey(text string) error {
	if err := json.Unmarshal([]byte(text), o); err != nil {
		return err
	}
	testing.Init()
	for name, value := range o.Flags {
		if err := flags.Fix(name, value); err != nil {
			return err
		}
	}
	if o.Race != nil { // the runtime has read it
		_ = os.Setenv(raceVariable, *o.Race) // it fails only for a bad name
	} else {
		_ = os.Unsetenv(raceVariable)
	}
	_ = os.Setenv(withinVariable, o.Test) // a test's name has no NUL
	share.Upstream, share.NoUpstream, profile.Process = o.file(socketFile), o.NoServer, o.Test
	stop.BecomeChild(o.Timeout)
	w := &lifeline{order: o, beats: inheritedPipe(o.Beat)}
	time.AfterFunc(beatInterval, w.poll)
	return nil
}

var arrival sync.Once

// Arrive is called when the child has reached its first suite. Package testing has
// chosen the form of its output by then, so testing.Verbose can tell the truth again.
func (o *Order) Arrive() {
	arrival.Do(func() { _ = flags.Fix("test.v", strconv.FormatBool(o.Verbose)) }) // it takes both values
}

// SendRows gives the first process the names of a table's rows.
func (o *Order) SendRows(names []string) error {
	rows := make([][]byte, len(names))
	for i, name := range names {
		rows[i] = []byte(name)
	}
	text, _ := json.Marshal(rows) // bytes cannot fail
	return os.WriteFile(o.file(rowsFile), text, 0o600)
}

// A lifeline is a child's link to the first process.
type lifeline struct {
	order   *Order
	beats   *os.File
	stopped bool
}

func (l *lifeline) poll() {
	beat := idle
	if stop.AnyOpen() {
		beat = watched
	}
	if _, err := l.beats.Write([]byte{beat}); err != nil {
		l.orphaned()
		return
	}
	text, err := os.ReadFile(l.order.file(stopFile)) // it may be half written, until the next poll
	var request stopRequest
	if err == nil && !l.stopped && json.Unmarshal(text, &request) == nil {
		l.stopped = true
		if request.NearTimeout {
			stop.All(request.Cause, request.Grace) // Go's own -timeout then prints the stacks
		} else {
			stop.Interrupt(request.Cause, request.Grace)
		}
	}
	time.AfterFunc(beatInterval, l.poll)
}

// orphaned tears down, and does what the first process would have done afterwards.
func (l *lifeline) orphaned() {
	cleanUpAfterExit(l.order.Dir)
	stop.Interrupt("the first process has ended", stop.Grace)
	time.AfterFunc(stop.DefaultCleanupTimeout, exitUnlessWatched)
}

func exitUnlessWatched() {
	if !stop.AnyOpen() {
		os.Exit(1)
	}
	time.AfterFunc(stop.DefaultCleanupTimeout, exitUnlessWatched)
}
