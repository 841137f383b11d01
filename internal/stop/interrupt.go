package stop

import (
	"fmt"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Not every system's package syscall has these names.
const (
	sighup  = syscall.Signal(1)
	sigpipe = syscall.Signal(13)
)

const (
	// pollInterval is how often signals are looked for within a test. A goroutine that waited
	// for them would be found by tests that look for leaks. Each look is a goroutine too,
	// which a test that wakes in the same millisecond may count, so looks must be rare,
	// and out of step with a test that sleeps for a round time.
	pollInterval = 277 * time.Millisecond

	// Grace is how long tests get to return after a signal.
	Grace = 5 * time.Second

	// DefaultCleanupTimeout is how long a step of teardown may take, unless a suite says otherwise.
	DefaultCleanupTimeout = 30 * time.Second
)

// A shell starts a job in the background with SIGINT ignored, and nohup does so with SIGHUP.
var ignoredInterrupt, ignoredHangup = signal.Ignored(os.Interrupt), signal.Ignored(sighup)

// A subscription receives signals for as long as a watch needs it. At other times
// they have their usual effect.
type subscription struct {
	users   int
	wanted  []os.Signal
	signals chan os.Signal
}

// listener has the subscriptions of the process.
var listener struct {
	sync.Mutex
	ctrlC subscription // SIGINT, which counts only if the whole process group got it
	all   subscription // SIGINT, SIGTERM and SIGHUP, from anywhere

	// A signal to the process group also ends whatever reads the output, such as tee.
	// Teardown must go on without it, and not die of SIGPIPE.
	pipe subscription

	sentinel sentinel
	timer    *time.Timer
	told     bool // it has said that it passes a signal over
}

var interrupted int32 // atomic: 1 once a signal has stopped the run

// Interrupted reports whether a signal has stopped the run.
func Interrupted() bool { return atomic.LoadInt32(&interrupted) == 1 }

// HandleCtrlC makes Ctrl-C stop every suite, if it comes before w is closed. A test
// may still send a signal to its own process.
func (w *Watch) HandleCtrlC() {
	listener.Lock()
	defer listener.Unlock()
	if !child.is && !ignoredInterrupt && !signal.Ignored(os.Interrupt) && !flags.Fuzzing() && listener.sentinel.start() {
		w.subscribe(&listener.ctrlC, os.Interrupt)
	}
}

// HandleInterrupt makes the first SIGINT, SIGTERM or SIGHUP stop every suite, if it
// comes before w is closed.
func (w *Watch) HandleInterrupt() {
	listener.Lock()
	defer listener.Unlock()
	if ignoredHangup || signal.Ignored(sighup) {
		w.subscribe(&listener.all, os.Interrupt, syscall.SIGTERM)
	} else {
		w.subscribe(&listener.all, os.Interrupt, syscall.SIGTERM, sighup)
	}
}

// subscribe makes w a user of s. The listener's lock must be held.
func (w *Watch) subscribe(s *subscription, signals ...os.Signal) {
	if child.is || Interrupted() {
		return
	}
	w.subscription = s
	s.join(signals...)
	if listener.pipe.join(sigpipe); listener.timer == nil {
		listener.timer = time.AfterFunc(pollInterval, Poll)
	}
}

func (s *subscription) join(signals ...os.Signal) {
	if s.users++; s.users == 1 {
		s.wanted, s.signals = signals, make(chan os.Signal, 1)
		signal.Notify(s.signals, signals...)
	}
}

// renew undoes a test's signal.Reset, which ends every subscription to a signal.
func (s *subscription) renew() {
	for _, sig := range s.wanted {
		if s.users > 0 && !signal.Ignored(sig) {
			signal.Notify(s.signals, sig)
		}
	}
}

// leave ends s if this was its last user. A signal that has come is still acted on.
func (s *subscription) leave() {
	listener.Lock()
	defer listener.Unlock()
	if s.users == 1 {
		signal.Stop(s.signals)
	}
	receive()
	s.users--
	if Interrupted() {
		return
	}
	if listener.pipe.users--; listener.pipe.users == 0 {
		signal.Stop(listener.pipe.signals)
	}
}

// Poll acts on a signal that has come, and puts off the next look for one. So a short
// test that begins now meets none. In a synctest bubble, whose time is fake, it does nothing.
func Poll() {
	listener.Lock()
	defer listener.Unlock()
	if listener.timer == nil || unofficial.InBubble() {
		return
	}
	if receive(); listener.pipe.users > 0 && !Interrupted() {
		listener.ctrlC.renew()
		listener.all.renew()
		listener.timer.Reset(pollInterval)
	} else {
		listener.timer = nil
	}
}

// receive acts on a signal that has come. The listener's lock must be held.
func receive() {
	select {
	case sig := <-listener.all.signals:
		interrupt(sig)
	case sig := <-listener.ctrlC.signals:
		if listener.all.users > 0 || listener.sentinel.wasSignalled() {
			interrupt(sig)
		} else if !listener.told {
			listener.told = true
			report.Now("a SIGINT to this process alone is left to the tests: to stop on it, signal the process group, or use suite.Main or Options.HandleInterrupt")
		}
	default:
	}
}

func interrupt(sig os.Signal) {
	if Interrupted() {
		return
	}
	signal.Stop(listener.all.signals) // the next signal has its usual effect
	signal.Stop(listener.ctrlC.signals)
	message := fmt.Sprintf("%v: tearing down; a second signal kills", sig)
	if HasMain() {
		message += "\nif a test sent it: suite.Main takes every signal, so give that test a process of its own with Options.Isolate"
	}
	report.Now("%s", message)
	Interrupt(fmt.Sprintf("the run was interrupted (signal: %v)", sig), Grace)
}

// Interrupt stops all suites, and has the process end when they have been torn down.
func Interrupt(cause string, grace time.Duration) {
	atomic.StoreInt32(&interrupted, 1)
	All(cause, grace)
}
