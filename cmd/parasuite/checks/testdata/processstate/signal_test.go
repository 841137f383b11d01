package processstate

import (
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Signals struct{ suite.Basic }

func TestSignals(t *testing.T) { suite.Run(t, new(Signals)) }

func (*Signals) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: []string{"TestSerial"}}
}

func (s *Signals) TestListens() { signal.Notify(make(chan os.Signal, 1), os.Interrupt) }

func (s *Signals) TestSends() {
	self, _ := os.FindProcess(os.Getpid())
	self.Signal(syscall.SIGINT)  // want `^self.Signal sends SIGINT to the whole process, so Signals.TestListens may get it too: list TestSends in Options.Serial, or set Options.Isolate$`
	self.Signal(syscall.SIGALRM) // No other test uses this one.
	parent, _ := os.FindProcess(os.Getppid())
	parent.Signal(syscall.SIGINT)
}

func (s *Signals) TestSerial() {
	self, _ := os.FindProcess(os.Getpid())
	self.Signal(os.Interrupt)
}

type Interruptible struct{ suite.Basic }

func TestInterruptible(t *testing.T) { suite.Run(t, new(Interruptible)) }

func (*Interruptible) SuiteOptions() suite.Options {
	return suite.Options{HandleInterrupt: true}
}

func (s *Interruptible) TestSends() {
	self, _ := os.FindProcess(os.Getpid())
	self.Signal(syscall.SIGTERM) // want `^self.Signal sends SIGTERM to the tests' process, so Options.HandleInterrupt stops every suite: do without that, or set Options.Isolate$`
}

func (s *Isolated) TestSendsToo() {
	self, _ := os.FindProcess(os.Getpid())
	self.Signal(os.Interrupt)
}

func (s *Isolated) TestListensToo() { signal.Notify(make(chan os.Signal, 1), os.Interrupt) }
