//go:build unix

package processstate

import "syscall"

func (s *Interruptible) TestKill() {
	syscall.Kill(syscall.Getpid(), syscall.SIGINT) // want `syscall.Kill sends SIGINT`
	syscall.Kill(syscall.Getpid(), syscall.SIGUSR1)
}
