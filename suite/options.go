package suite

import (
	"fmt"
	"sort"
	"time"
)

// Options control how a suite runs. A suite sets them with the hook
//
//	func (*OrderSuite) SuiteOptions() suite.Options
//
// which is called once, before SetupSuite. A suite that is run by a test of
// another suite has its own.
type Options struct {
	// Parallel makes every test method parallel before its SetupTest, so setups
	// overlap and at most -parallel fixtures are open. Subtests still call
	// Parallel themselves.
	Parallel bool

	// Serial names the methods on which Parallel does nothing. They run while
	// the suite's parallel ones are paused. An unknown name fails the suite.
	Serial []string

	// Inherit makes a test or subtest start as a shallow copy of its parent at
	// that moment, before any pause, instead of the value passed to Run.
	Inherit bool

	// Timeout fails a test or subtest, and cancels its context, when its setup
	// and body have taken this long. Waiting in the methods Parallel, Acquire
	// and Run is not counted, so the context has no deadline. A test that
	// ignores its context runs on. Zero is no timeout.
	Timeout time.Duration

	// CleanupTimeout bounds each CleanupContext, the wait for each goroutine
	// started by Go, and the time set aside for teardown before go test's
	// -timeout. Zero is 30 seconds.
	CleanupTimeout time.Duration

	// HandleInterrupt makes the first SIGINT or SIGTERM that comes while the
	// suite runs stop and tear down every suite. A second one kills.
	HandleInterrupt bool
}

// check returns the mistakes in o. The suite's tests are given in name order.
func (o Options) check(suite string, tests []string) (errs []error) {
	for _, name := range o.Serial {
		if i := sort.SearchStrings(tests, name); i == len(tests) || tests[i] != name {
			errs = append(errs, fmt.Errorf("Options.Serial names %q, which is not a test method of %s", name, suite))
		}
	}
	if o.Timeout < 0 {
		errs = append(errs, fmt.Errorf("Options.Timeout is %v: give a positive duration, or zero for none", o.Timeout))
	}
	if o.CleanupTimeout < 0 {
		errs = append(errs, fmt.Errorf("Options.CleanupTimeout is %v: give a positive duration, or zero for the default", o.CleanupTimeout))
	}
	return errs
}
