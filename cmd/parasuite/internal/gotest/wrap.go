package gotest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// A Mode says what becomes of the test binary. To have a say in that, this
// program stands between go test and the binary, by way of -exec.
type Mode string

// The modes.
const (
	Direct   Mode = ""
	Sampled  Mode = "-parasuite.sample" // it runs, and its CPU time goes to [Run.Samples]
	Built    Mode = "-parasuite.build"  // it is built, and not run
	Repeated Mode = "-parasuite.repeat" // it runs several times, each time in a new process
)

// A Repeat says how often a binary runs: Min times, and then up to Max times for
// as long as another run is likely to end within Budget. A crash ends the series.
type Repeat struct {
	Min, Max int
	Budget   time.Duration
}

const repeatFormat = "%d,%d,%d"

// guardFlag is the first argument of the process that guards a group.
const guardFlag = "-parasuite.guard"

const (
	samplesFile = "samples.json"
	sampleEvery = 50 * time.Millisecond // five of the kernel's ticks
)

// wrapped adds the -exec flag that the mode needs. The user's own goes inside it.
func (c Command) wrapped(flags Flags, dir string) (Flags, error) {
	if c.Mode == Direct {
		return flags, nil
	}
	argument := filepath.Join(dir, samplesFile)
	if c.Mode == Repeated {
		argument = fmt.Sprintf(repeatFormat, c.Repeat.Min, c.Repeat.Max, c.Repeat.Budget)
	}
	self, err := os.Executable()
	theirs, _ := flags.Lookup("exec")
	return flags.With("exec", strings.Join([]string{quote(self), string(c.Mode), quote(argument), theirs}, " ")), err
}

// In -exec and GOFLAGS, a word may stand in either kind of quotes. There are no escapes.
var quotedWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

func quote(word string) string {
	if strings.Contains(word, "'") {
		return `"` + word + `"`
	}
	return "'" + word + "'"
}

func unquote(word string) string {
	if len(word) > 1 && (word[0] == '"' || word[0] == '\'') {
		return word[1 : len(word)-1]
	}
	return word
}

// Wrap does the work of a [Mode], or guards a group, and exits, if this process
// was started for that. Otherwise it returns.
func Wrap() {
	if len(os.Args) < 3 {
		return
	}
	switch argument, binary := os.Args[2], os.Args[3:]; Mode(os.Args[1]) {
	case guardFlag:
		guard(argument)
		os.Exit(1)
	case Built:
		os.Exit(0)
	case Sampled:
		os.Exit(exitStatus(runSampled(argument, binary)))
	case Repeated:
		os.Exit(runRepeated(argument, binary))
	}
}

// runRepeated returns the highest exit status of the runs.
func runRepeated(argument string, args []string) (status int) {
	var r Repeat
	if _, err := fmt.Sscanf(argument, repeatFormat, &r.Min, &r.Max, &r.Budget); err != nil {
		return exitStatus(err)
	}
	// The binary gets an interrupt from the process group, and may outlast it.
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	for start, n := time.Now(), 1; ; n++ {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		status = max(status, exitStatus(cmd.Run()))
		ended := cmd.ProcessState == nil || !cmd.ProcessState.Exited() || status > 1 || len(interrupted) > 0
		if ended || n >= r.Min && (n >= r.Max || time.Since(start)/time.Duration(n)*time.Duration(n+1) > r.Budget) {
			return status
		}
	}
}

func exitStatus(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exit.ExitCode()
	}
	fmt.Fprintln(os.Stderr, err)
	return 1
}

func runSampled(file string, args []string) error {
	out, err := os.Create(file)
	if err != nil {
		return err
	}
	defer out.Close()
	// The binary gets an interrupt from the process group, and may outlast it.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	samples := json.NewEncoder(out)
	return follow(cmd, func(cpu time.Duration) { _ = samples.Encode(Sample{time.Now(), cpu, idleSoFar()}) })
}

// follow waits for cmd, and meanwhile records its CPU time.
func follow(cmd *exec.Cmd, record func(time.Duration)) error {
	record(0)
	exit, quit := make(chan error), make(chan os.Signal, 1)
	signal.Notify(quit, syscall.SIGQUIT) // go test's way to end a binary that outlasts -timeout
	go func() { exit <- cmd.Wait() }()
	for tick := time.Tick(sampleEvery); ; {
		select {
		case sig := <-quit:
			_ = cmd.Process.Signal(sig)
		case <-tick:
			if cpu, ok := cpuSoFar(cmd.Process.Pid); ok {
				record(cpu)
			}
		case err := <-exit:
			record(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime())
			return err
		}
	}
}

// ReadLines reads a file that has a JSON value on each line. The process that
// writes it may have been killed at any point, so a missing file is an empty
// one, and a broken line is left out.
func ReadLines[T any](file string) (values []T, err error) {
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range bytes.Lines(content) {
		var v T
		if json.Unmarshal(line, &v) == nil {
			values = append(values, v)
		}
	}
	return values, err
}
