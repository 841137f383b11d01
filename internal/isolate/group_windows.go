package isolate

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

const canStart = true

var (
	kernel32                 = syscall.NewLazyDLL("kernel32.dll")
	createJobObject          = kernel32.NewProc("CreateJobObjectW")
	assignProcessToJobObject = kernel32.NewProc("AssignProcessToJobObject")
	terminateJobObject       = kernel32.NewProc("TerminateJobObject")
)

// A group is a job object, which holds a child and all that it starts.
type group struct {
	job   uintptr
	child *os.Process
}

// prepareGroup has cmd inherit pipe, and returns its handle. Ctrl-C does not reach a
// new process group.
func prepareGroup(cmd *exec.Cmd, pipe *os.File) uintptr {
	handle := syscall.Handle(pipe.Fd())
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP, AdditionalInheritedHandles: []syscall.Handle{handle}}
	return uintptr(handle)
}

func startGroup(cmd *exec.Cmd) (group, error) {
	job, _, err := createJobObject.Call(0, 0)
	if job == 0 {
		return group{}, fmt.Errorf("creating a job object: %w", err)
	}
	g := group{job: job}
	if err := cmd.Start(); err != nil {
		g.close()
		return group{}, err
	}
	g.child = cmd.Process
	const setQuota = 0x100
	if process, err := syscall.OpenProcess(setQuota|syscall.PROCESS_TERMINATE, false, uint32(g.child.Pid)); err == nil {
		_, _, _ = assignProcessToJobObject.Call(job, uintptr(process)) // it fails if the child has ended already
		_ = syscall.CloseHandle(process)
	}
	return g, nil
}

func (g group) kill() {
	_ = g.child.Kill() // it may have ended
	_, _, _ = terminateJobObject.Call(g.job, 1)
}

// quit does nothing, since no signal makes Go print its stacks here.
func (group) quit() {}

func (g group) close() { _ = syscall.CloseHandle(syscall.Handle(g.job)) }

// inheritedPipe returns the pipe that prepareGroup has passed, and keeps it from other processes.
func inheritedPipe(handle uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(handle))
	return os.NewFile(handle, "heartbeat")
}

// cleanUpAfterExit does nothing, since the job belonged to the first process.
func cleanUpAfterExit(string) {}
