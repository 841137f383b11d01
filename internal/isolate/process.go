package isolate

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/share"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/watchdog"
)

// A Process is the [runner.Runner] that runs a whole test in a child. Nothing of the
// user's runs in this process.
type Process struct {
	runner.Inline
	Order  Order // with Path, List and Held; Run fills in the rest
	Test   Test
	Limits watchdog.Limits
	Watch  *stop.Watch // of its suite
	Rows   []string    // what the child has listed
}

// A Test is what a Process needs of its level.
type Test interface {
	// Context is cancelled when the child must stop, and Cause then says why.
	Context() context.Context
	Cause() string
	// Fail fails the test at its own line.
	Fail(message string)
	// Waited is told how long the child has waited for a limit or a fixture.
	Waited(time.Duration)
}

// State implements [runner.Runner].
func (*Process) State() runner.State { return runner.State{Remote: true} }

// Run implements [runner.Runner]. If the test was skipped, it exits the goroutine.
func (p *Process) Run(_ runner.Level, t *testing.T) {
	skipped, err := p.run(t)
	if err != nil {
		p.Test.Fail(fmt.Sprintf("the test's process could not be started or cleaned up after (Options.Isolate): %v", err))
	}
	if skipped && !t.Failed() {
		t.SkipNow()
	}
}

func (p *Process) run(t *testing.T) (skipped bool, err error) {
	o := &p.Order
	o.Test, o.Flags, o.Verbose, o.Timeout = t.Name(), fixedFlags(t, p.Watch.ChildTimeout()), flags.Verbose(), stop.Timeout()
	if o.Dir, err = newDir(); err != nil {
		return false, err
	}
	defer func() { err = firstOf(err, os.RemoveAll(o.Dir)) }()
	collect, err := redirectRecords(o)
	if err != nil {
		return false, err
	}
	defer func() { err = firstOf(err, collect()) }()
	if share.AnyOffered() {
		if server, err := share.Serve(o.file(socketFile), p.Test.Waited); err != nil {
			o.NoServer = err.Error() // it fails only a test that asks
		} else {
			defer server.Close()
		}
	}
	c, err := start(o)
	if err != nil {
		return false, err
	}
	r := newRelay(t)
	ending := p.supervise(c, r)
	if skipped = r.finish(ending, p.Test.Fail); o.List && !skipped && !t.Failed() {
		err = p.readRows()
	}
	return skipped, err
}

// newDir makes a child's directory. Its name is short, since a socket's path must be.
func newDir() (string, error) {
	dir, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), "p")
	if err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

func firstOf(a, b error) error {
	if a != nil {
		return a
	}
	return b
}

// supervise relays the child's output until the child has ended, and says how it has.
func (p *Process) supervise(c *command, r *relay) ending {
	killed := make(chan string, 1)
	go func() {
		reason := p.whyKill(c)
		if reason != "" {
			c.group.quit() // Go prints its stacks
			clock.Wait(c.exited, time.Second, p.Watch.Cutoff())
			c.group.kill()
		}
		killed <- reason
	}()
	r.read(c.output)
	return ending{c.close(), <-killed}
}

// whyKill waits until the child has ended, and returns "", or until it must be killed.
func (p *Process) whyKill(c *command) string {
	var ticks <-chan time.Time
	if p.Limits.Timeout > 0 {
		ticker := time.NewTicker(clock.Tick)
		defer ticker.Stop()
		ticks = ticker.C
	}
	var silence clock.Countdown
	for {
		select {
		case <-c.exited:
			return ""
		case <-p.Test.Context().Done():
			return p.stop(c)
		case <-c.beats:
			silence = clock.Countdown{}
		case <-ticks:
			if silence.Over(p.Limits.Timeout+stop.Grace, time.Time{}) {
				return fmt.Sprintf("it has given no sign of life for over %v (%s)", p.Limits.Timeout, p.Limits.TimeoutName)
			}
		}
	}
}

// stop asks the child to tear down. It returns why the child must be killed, if it must.
func (p *Process) stop(c *command) string {
	request := stopRequest{Cause: p.Test.Cause(), Grace: stop.Grace, NearTimeout: !p.Watch.HasLeft(1)}
	if request.NearTimeout {
		request.Grace = time.Until(p.Watch.Cutoff())
	}
	text, _ := json.Marshal(request)
	_ = os.WriteFile(p.Order.file(stopFile), text, 0o600) // without it, the child is killed

	var patience clock.Countdown
	for !clock.Wait(c.exited, beatInterval/5, time.Time{}) {
		if len(c.beats) > 0 && <-c.beats == watched {
			patience = clock.Countdown{}
		}
		if !p.Watch.HasLeft(6) || patience.Over(stop.Grace+p.Limits.CleanupTimeout, time.Time{}) {
			return "it has not ended in time after it was told that " + request.Cause
		}
	}
	return ""
}

func (p *Process) readRows() error {
	text, err := os.ReadFile(p.Order.file(rowsFile))
	if err != nil {
		return err
	}
	var rows [][]byte
	err = json.Unmarshal(text, &rows)
	for _, row := range rows {
		p.Rows = append(p.Rows, string(row))
	}
	return err
}
