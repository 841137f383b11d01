//go:build unix

package gotest

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// A group is the go command and all that it starts.
//
// Its leader is a guard: a second process of this program, which reads from a
// pipe that only this process can write to. However this process ends, even by
// SIGKILL, the pipe closes and the guard ends the group.
type group struct {
	guard    *exec.Cmd
	lifeline io.Closer
}

// startGroup starts cmd in a new group. If this process dies, the guard removes dir.
func startGroup(cmd *exec.Cmd, dir string) (*group, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	g := &group{guard: exec.Command(self, guardFlag, dir)}
	g.guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if g.lifeline, err = g.guard.StdinPipe(); err != nil {
		return nil, err
	}
	ready, err := g.guard.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := g.guard.Start(); err != nil {
		return nil, err
	}
	_, _ = io.Copy(io.Discard, ready)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

// Signals fail only if the group has gone already.

func (g *group) interrupt() { _ = syscall.Kill(-g.guard.Process.Pid, syscall.SIGINT) }

func (g *group) kill() { _ = syscall.Kill(-g.guard.Process.Pid, syscall.SIGKILL) }

// close kills what is left of the group.
func (g *group) close() {
	g.kill()
	_ = g.guard.Wait()
}

// orphanGrace is how long tests have to tear down once nobody reads their output.
const orphanGrace = time.Second

// guard is the main function of a group's leader.
func guard(dir string) {
	signal.Ignore(os.Interrupt, syscall.SIGHUP)
	os.Stdout.Close() // This tells startGroup that an interrupt can do no harm now.
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = syscall.Kill(-os.Getpid(), syscall.SIGINT)
	time.Sleep(orphanGrace)
	_ = os.RemoveAll(dir)
	_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL)
}
