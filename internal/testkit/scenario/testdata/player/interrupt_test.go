//go:build !windows

package player

import (
	"os"
	"syscall"
	"time"

	"github.com/parasuite/parasuite/internal/testkit/scenario"
)

var interrupting = os.Getenv("CTRL_C") != ""

// interrupted is closed a little after Ctrl-C.
var interrupted = make(chan struct{})

// pressCtrlC signals the process group, as a terminal does, once nothing happens any more.
func pressCtrlC() {
	if err := syscall.Setpgid(0, 0); err != nil {
		panic(err)
	}
	go func() {
		for last := 0; ; time.Sleep(300 * time.Millisecond) {
			mu.Lock()
			quiet := now > 0 && now == last
			last = now
			mu.Unlock()
			if quiet {
				_ = syscall.Kill(0, syscall.SIGINT) // it cannot fail
				time.Sleep(300 * time.Millisecond)
				close(interrupted)
				return
			}
		}
	}()
}

// promise notes in the journal what must follow in an interrupted run.
func (s *base) promise(what string) {
	if interrupting {
		journal(s.Name(), scenario.Event{Place: what})
	}
}
