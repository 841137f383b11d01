package stop

import (
	"io"
	"os/exec"
	"runtime"
)

// A sentinel tells Ctrl-C from a signal that a test sends to its own process. Go does
// not say who has sent a signal. But a terminal signals the whole process group, so
// Ctrl-C also ends an idle child, and a signal to this process alone does not.
//
// The child is a shell that answers each line that it reads. It is started once, and
// ends when this process does, since its input then ends.
type sentinel struct {
	child  *exec.Cmd
	input  io.WriteCloser
	output io.ReadCloser
}

// On Windows only the console can interrupt a process, so no child is needed.
const needsSentinel = runtime.GOOS != "windows"

// start sees to it that the child is running, and reports whether it is.
func (s *sentinel) start() bool {
	if !needsSentinel {
		return true
	}
	if s.child != nil {
		if _, err := io.WriteString(s.input, " "); err == nil { // no whole line, and so no answer
			return true
		}
		_ = s.child.Wait() // a signal that the tests survived has ended it
		s.child = nil
	}
	child := &exec.Cmd{Path: "/bin/sh", Args: []string{"sh", "-c", "while read line; do echo; done"}, Env: []string{}}
	input, inputErr := child.StdinPipe()
	output, outputErr := child.StdoutPipe()
	if inputErr != nil || outputErr != nil || child.Start() != nil {
		return false
	}
	*s = sentinel{child, input, output}
	return true
}

// wasSignalled reports whether the child has had a signal too. A child with a signal
// pending dies before it can answer, so the result does not depend on timing.
func (s *sentinel) wasSignalled() bool {
	if !needsSentinel || s.child == nil {
		return true
	}
	_, _ = io.WriteString(s.input, "\n") // if that fails, so does the read
	_, err := s.output.Read(make([]byte, 1))
	return err != nil
}
