package stop

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/parasuite/parasuite/internal/report"
)

// A listener waits for the first signal on behalf of the watches that asked
// for it. It lives only as long as they do, so that signals keep their usual
// effect on other tests, and no goroutine is left behind.
type listener struct {
	users   int // guarded by process
	signals chan os.Signal
	pipe    chan os.Signal
	done    chan struct{}
}

// HandleInterrupt makes the first SIGINT or SIGTERM stop every suite, if it
// comes before w is closed.
func (w *Watch) HandleInterrupt() {
	process.Lock()
	defer process.Unlock()
	if process.interrupted {
		return
	}
	if process.listener == nil {
		process.listener = listen()
	}
	w.listener = process.listener
	w.listener.users++
}

func listen() *listener {
	l := &listener{signals: make(chan os.Signal, 1), pipe: surviveBrokenPipe(), done: make(chan struct{})}
	signal.Notify(l.signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer close(l.done)
		if sig, ok := <-l.signals; ok {
			interrupt(sig)
		}
	}()
	return l
}

// leave ends the listener if this was its last user. A signal that has already
// come is still acted on.
func (l *listener) leave() {
	process.Lock()
	l.users--
	last := l.users == 0
	if last {
		process.listener = nil
		signal.Stop(l.signals)
		close(l.signals)
	}
	process.Unlock()
	if last {
		<-l.done
		signal.Stop(l.pipe)
	}
}

func interrupt(sig os.Signal) {
	process.Lock()
	process.interrupted = true
	if process.listener != nil {
		signal.Stop(process.listener.signals) // the next signal has its usual effect
	}
	process.Unlock()
	surviveBrokenPipe() // for good: other suites may outlast the listener
	report.Now("%v: tearing down; a second signal kills", sig)
	All(fmt.Sprintf("the run was interrupted (signal: %v)", sig))
}

// Interrupted reports whether a watch has caught a signal.
func Interrupted() bool {
	process.Lock()
	defer process.Unlock()
	return process.interrupted
}

// surviveBrokenPipe keeps output from killing the process, until the channel is
// given to signal.Stop. A signal to the process group also ends whatever reads
// the output, such as go test or tee, and teardown must go on without it.
func surviveBrokenPipe() chan os.Signal {
	const sigpipe = syscall.Signal(13) // not every system's package syscall has the name
	c := make(chan os.Signal, 1)
	signal.Notify(c, sigpipe)
	return c
}
