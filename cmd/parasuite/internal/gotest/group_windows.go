package gotest

import (
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is the go command and all that it starts. They are in a job, which
// Windows kills when this process ends.
type group struct {
	job windows.Handle
	pid uint32
}

func startGroup(cmd *exec.Cmd, _ string) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job}
	if err := g.start(cmd); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

func (g *group) start(cmd *exec.Cmd) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return err
	}
	g.pid = uint32(cmd.Process.Pid)
	// This fails if the command has ended already, and then Wait says why.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(g.job, windows.Handle(process)) })
	return nil
}

// interrupt sends Ctrl-Break, which a Go program sees as an interrupt.
func (g *group) interrupt() { _ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, g.pid) }

func (g *group) kill() { _ = windows.TerminateJobObject(g.job, 1) }

// close kills what is left of the group.
func (g *group) close() { _ = windows.CloseHandle(g.job) }

// guard has no work on Windows.
func guard(string) {}
