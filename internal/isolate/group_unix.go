//go:build !windows && !js && !wasip1 && !plan9

package isolate

import (
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/parasuite/parasuite/internal/origin"
)

const canStart = true

// A group is the process group of a child. Ctrl-C does not reach it.
type group int

// prepareGroup has cmd inherit pipe, and returns the descriptor that it will have there.
func prepareGroup(cmd *exec.Cmd, pipe *os.File) uintptr {
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{pipe}, &syscall.SysProcAttr{Setpgid: true}
	return 3
}

func startGroup(cmd *exec.Cmd) (group, error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return group(cmd.Process.Pid), nil
}

func (g group) kill() { _ = syscall.Kill(-int(g), syscall.SIGKILL) } // it may be empty by now
func (g group) quit() { _ = syscall.Kill(int(g), syscall.SIGQUIT) }
func (group) close()  {}

// inheritedPipe returns the pipe that prepareGroup has passed, and keeps it from other processes.
func inheritedPipe(descriptor uintptr) *os.File {
	syscall.CloseOnExec(int(descriptor))
	return os.NewFile(descriptor, "heartbeat")
}

// janitorInput is kept open for as long as this process lives.
var janitorInput io.Closer

// cleanUpAfterExit starts a shell that waits until this process has ended, and then
// removes dir and kills the group.
func cleanUpAfterExit(dir string) {
	janitor := &exec.Cmd{Path: "/bin/sh", Args: []string{"sh", "-c", `read line; rm -rf -- "$0"; kill -KILL 0`, dir}, Env: origin.Env, Dir: "/"}
	if janitorInput, _ = janitor.StdinPipe(); janitorInput != nil {
		_ = janitor.Start() // nobody is left to tell
	}
}
