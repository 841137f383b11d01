package lifecycle

import (
	"errors"
	"fmt"
	"time"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/watchdog"
)

// Options are those of package suite, which documents them.
type Options struct {
	Parallel        bool
	Serial          []string
	Inherit         bool
	Timeout         time.Duration
	CleanupTimeout  time.Duration
	HandleInterrupt bool
	AbandonAfter    time.Duration
	Synctest        bool
	TearDownFirst   bool
	Ordered         bool
	Isolate         bool
}

var (
	timeoutSource = flags.Define("testify.timeout", "TESTIFY_TIMEOUT", "fail and cancel a suite's test after `duration`, unless the suite sets Timeout")
	abandonSource = flags.Define("testify.abandon", "TESTIFY_ABANDON", "abandon a suite's test `duration` after it is cancelled, unless the suite sets AbandonAfter")
)

// Configure sets the options, with flags and defaults for those that are zero. It fails
// for a bad flag, and for an option that this binary cannot serve.
func (s *Suite) Configure(o Options) error {
	timeoutName, abandonName := "Options.Timeout", "Options.AbandonAfter"
	if o.CleanupTimeout == 0 {
		o.CleanupTimeout = stop.DefaultCleanupTimeout
	}
	if err := fillIn(&o.Timeout, &timeoutName, timeoutSource); err != nil {
		return err
	}
	if err := fillIn(&o.AbandonAfter, &abandonName, abandonSource); err != nil {
		return err
	}
	s.Options, s.limits = o, watchdog.Limits{
		Timeout: o.Timeout, CleanupTimeout: o.CleanupTimeout, AbandonAfter: o.AbandonAfter,
		TimeoutName: timeoutName, AbandonName: abandonName, Synctest: o.Synctest,
	}
	if isolate.Child != nil {
		s.limits.GiveUpAfter = stop.Grace // the process has no other test to wait for
	}
	if o.Synctest {
		return runner.CheckSynctest()
	}
	return nil
}

// fillIn gives an option that is zero the value and the name of source.
func fillIn(option *time.Duration, name *string, source flags.Source) error {
	return source.Read(func(text string) error {
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 {
			return errors.New("give a duration such as 30s, or 0 for none")
		}
		if *option == 0 {
			*option, *name = d, fmt.Sprint(source)
		}
		return nil
	})
}
