// Package gotest runs go test -json on one package, and reads what happened.
//
// The go command and all that it starts are a process group of their own, which
// does not outlive [Command.Run]. The program's main function must call [Wrap].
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
	// Mode says what becomes of the test binary.
	Mode Mode
	// Repeat says how often the binary runs, if Mode is [Repeated].
	Repeat Repeat
	// Progress, unless it is nil, is called with each event.
	Progress func(Event)
}

// NotifyContext returns a context that Ctrl-C and its like cancel. The terminal
// does not signal another process group, so a caller of [Command.Run] needs one.
func NotifyContext() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup it is, and must stay so.
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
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
	run, err := c.watch(ctx, cmd, dir)
	if err == nil && c.Mode == Sampled {
		run.Samples, err = ReadLines[Sample](filepath.Join(dir, samplesFile))
	}
	return run, err
}

// command prepares the go command, and in dir the files that it needs.
func (c Command) command(dir string) (*exec.Cmd, error) {
	flags, err := c.wrapped(c.Flags.Without("json", "v"), dir)
	if err == nil && len(c.Overlay) > 0 {
		flags = flags.With("overlay", filepath.Join(dir, overlayFile))
		err = writeOverlay(dir, c.Overlay)
	}
	cmd := exec.Command("go", "test", "-json")
	if cmd.Dir = c.workDir(); cmd.Dir == "" {
		// The package goes first, since what follows an unknown flag is the binary's.
		cmd.Args = append(cmd.Args, c.Package)
	}
	cmd.Args, cmd.Env = append(cmd.Args, flags...), append(cmd.Environ(), c.Env...)
	cmd.WaitDelay = time.Second // for a stray process that holds the pipes
	return cmd, err
}

// pathFlags lists the flags of go test whose values may be relative to its working directory.
var pathFlags = strings.Fields(`artifacts blockprofile coverprofile cpuprofile exec memprofile modfile mutexprofile o
	outputdir overlay pgo pkgdir toolexec trace`)

// workDir returns the package's directory, unless go test could mean something
// else there. When go test is given a package, it keeps all output in memory for
// its cache. When it tests its working directory, it keeps none.
func (c Command) workDir() string {
	if flags, err := c.Flags.Complete(pathFlags...); err != nil || slices.ContainsFunc(pathFlags, flags.Has) {
		return ""
	}
	out, _ := Go("list", "-e", "-find", "-f={{if and .Module .Module.Main}}{{.Dir}}{{end}}", c.Package)
	dir := strings.TrimSpace(string(out))
	if work, _ := Env("GOWORK"); work != "" && work != "off" && !strings.HasPrefix(dir, filepath.Dir(work)+string(filepath.Separator)) {
		return "" // The go command would not find go.work from there.
	}
	return dir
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
func (c Command) watch(ctx context.Context, cmd *exec.Cmd, dir string) (*Run, error) {
	var stderr bytes.Buffer
	stdout, pipe := io.Pipe()
	cmd.Stdout, cmd.Stderr = pipe, &stderr
	processes, err := startGroup(cmd, dir)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	exit := make(chan error, 1)
	go func() {
		exit <- await(ctx, cmd, processes)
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
	s, dog := newStream(), new(watchdog)
	go dog.watch(ctx, hung)
	for e := range events(r) {
		if errors.Is(context.Cause(ctx), errHung) {
			continue // Keep the tests as they were when they hung.
		}
		if c.Patience > 0 && e.Package != "" && e.Action != "output" {
			dog.feed(c.Patience)
		}
		if s.add(e); c.Progress != nil {
			c.Progress(e)
		}
	}
	return s.end(context.Cause(ctx))
}

// await waits for cmd, and then kills what is left of its group. When ctx ends
// it interrupts the group, and waits only for the grace period or another signal.
func await(ctx context.Context, cmd *exec.Cmd, processes *group) error {
	exit := make(chan error, 1)
	go func() { exit <- cmd.Wait() }()
	defer processes.close()
	select {
	case err := <-exit:
		return err
	case <-ctx.Done():
	}
	again, stop := NotifyContext()
	defer stop()
	processes.interrupt()
	select {
	case err := <-exit:
		return err
	case <-again.Done():
	case <-time.After(grace):
	}
	processes.kill()
	return <-exit
}
