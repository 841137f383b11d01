// Package gotest runs go test -json on one package, and reads what happened.
//
// The go command and all that it starts are a process group of their own, which
// does not outlive [Command.Run].
package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// grace is how long tests have to tear down after an interrupt. It is the
// library's default CleanupTimeout.
const grace = 30 * time.Second

// A Command is one call of go test.
type Command struct {
	Package string
	Flags   Flags
	Env     []string          // added to the environment
	Overlay map[string][]byte // contents that stand in for files, by name

	// Patience, unless it is zero, ends the run as [Hung] when no test has
	// started, paused, resumed or ended for so long. The build does not count.
	Patience time.Duration
	// Mode says what becomes of the test binary. But for [Direct], the program's
	// main function must call [Wrap].
	Mode Mode
	// Progress, unless it is nil, is called with each event.
	Progress func(Event)
}

// NotifyContext returns a context that Ctrl-C and its like cancel. The terminal
// does not signal another process group, so a caller of [Command.Run] needs one.
func NotifyContext() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

// Run runs the tests. When ctx ends it interrupts them, and returns what ran.
// An error means that the go command did not get as far as the package.
func (c Command) Run(ctx context.Context) (*Run, error) {
	dir, err := os.MkdirTemp("", "parasuite")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd, err := c.command(dir)
	if err != nil {
		return nil, err
	}
	run, err := c.watch(ctx, cmd)
	if err == nil && c.Mode == Sampled {
		run.Samples, err = ReadLines[Sample](filepath.Join(dir, samplesFile))
	}
	return run, err
}

// command prepares the go command, and in dir the files that it needs.
func (c Command) command(dir string) (*exec.Cmd, error) {
	flags, err := c.Mode.apply(c.Flags.Without("json", "v"), dir)
	if err == nil && len(c.Overlay) > 0 {
		flags = flags.With("overlay", filepath.Join(dir, overlayFile))
		err = writeOverlay(dir, c.Overlay)
	}
	// The package goes first, since what follows an unknown flag is the binary's.
	cmd := exec.Command("go", slices.Concat([]string{"test", "-json", c.Package}, flags)...)
	cmd.Env = append(os.Environ(), c.Env...)
	cmd.SysProcAttr = ownGroup()
	cmd.WaitDelay = time.Second // for a stray process that holds the pipes
	return cmd, err
}

const overlayFile = "overlay.json"

func writeOverlay(dir string, contents map[string][]byte) error {
	replace := map[string]string{}
	for name, content := range contents {
		replace[name] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[name], content, 0o600); err != nil {
			return err
		}
	}
	index, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // Strings cannot fail.
	return os.WriteFile(filepath.Join(dir, overlayFile), index, 0o600)
}

// watch runs cmd, and reads its events until it has exited.
func (c Command) watch(ctx context.Context, cmd *exec.Cmd) (*Run, error) {
	var stderr bytes.Buffer
	stdout, pipe := io.Pipe()
	cmd.Stdout, cmd.Stderr = pipe, &stderr
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	exit := make(chan error, 1)
	go func() {
		exit <- await(ctx, cmd)
		pipe.Close()
	}()
	run := c.read(ctx, stdout, func() { cancel(errHung) })
	if err := <-exit; err != nil && run.Start.IsZero() && ctx.Err() == nil {
		return nil, fmt.Errorf("go test: %s", refusal(stderr.String()+run.Output, err))
	}
	return run, nil
}

var errHung = errors.New("hung")

func refusal(output string, err error) string {
	if output = strings.TrimSpace(output); output != "" {
		return output
	}
	return err.Error()
}

// read follows the events in r, and calls hung if its patience runs out.
func (c Command) read(ctx context.Context, r io.Reader, hung func()) *Run {
	s, watchdog := newStream(), time.AfterFunc(forever, hung)
	defer watchdog.Stop()
	for e := range events(r) {
		if errors.Is(context.Cause(ctx), errHung) {
			continue // Keep the tests as they were when they hung.
		}
		if c.Patience > 0 && e.Package != "" && e.Action != "output" {
			watchdog.Reset(c.Patience)
		}
		if s.add(e); c.Progress != nil {
			c.Progress(e)
		}
	}
	return s.end(context.Cause(ctx))
}

const forever = time.Duration(1<<63 - 1)

// await waits for cmd, and then kills what is left of its group. When ctx ends
// it interrupts the group, and waits only for the grace period or another signal.
func await(ctx context.Context, cmd *exec.Cmd) error {
	exit := make(chan error, 1)
	go func() { exit <- cmd.Wait() }()
	defer killGroup(cmd)
	select {
	case err := <-exit:
		return err
	case <-ctx.Done():
	}
	again, stop := NotifyContext()
	defer stop()
	interruptGroup(cmd)
	select {
	case err := <-exit:
		return err
	case <-again.Done():
	case <-time.After(grace):
	}
	killGroup(cmd)
	return <-exit
}
