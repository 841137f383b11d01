package suite

import (
	"errors"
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
	// overlap and at most -parallel tests are set up at once. Subtests still call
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
	// ignores its context runs on, until AbandonAfter. Zero is the value of
	// -testify.timeout or TESTIFY_TIMEOUT, and without those no timeout.
	Timeout time.Duration

	// CleanupTimeout bounds each CleanupContext, the wait for each goroutine
	// started by Go, and the time set aside for teardown before go test's
	// -timeout. Zero is 30 seconds.
	CleanupTimeout time.Duration

	// HandleInterrupt makes the first SIGINT, SIGTERM or SIGHUP that comes while the
	// suite runs stop and tear down every suite. A second one kills. Without it, only
	// Ctrl-C does that, and a test may send signals to its own process.
	HandleInterrupt bool

	// AbandonAfter is how long a cancelled test may take to return. After that
	// it fails with its stack and is torn down, and the run goes on. Each step of
	// teardown gets CleanupTimeout first. Hooks, bodies and functions given to
	// Cleanup then run on a goroutine other than the test's. Zero is the value of
	// -testify.abandon or TESTIFY_ABANDON, and without those waits for ever.
	AbandonAfter time.Duration

	// Synctest runs each test, from SetupTest to its last cleanup, in a bubble of
	// package testing/synctest, where time is fake. Such a test has no subtests,
	// but each row of a [Table] gets a bubble of its own.
	// It needs Go 1.25, and a go line of 1.23 or later.
	Synctest bool

	// TearDownFirst gives teardown testify's order. The teardown hooks of a test,
	// subtest or suite, and then HandleStats, run straight after its body: before
	// its cleanups, with its context live, and free to start subtests. AfterTest and
	// TearDownTest run however SetupTest or BeforeTest ends, even by a skip. So a
	// suite without parallel tests has run TearDownSuite when Run returns.
	//
	// If subtests have paused, the hooks wait for them. They then run before the
	// cleanups, with the context cancelled.
	TearDownFirst bool

	// Ordered says that the methods depend on each other. They run one by one in
	// name order, whatever -shuffle says, and all in one shard. Parallel does nothing
	// on a method. It is a mistake to set Options.Parallel or Isolate as well.
	Ordered bool

	// Isolate runs each test in a new process of the test binary, so that it may change
	// the environment, the working directory or package variables beside other tests.
	// Parallel says whether the processes overlap. It needs Go 1.25.
	//
	// Each process runs TestMain, the entry function, SetupSuite, its one test, and all
	// teardown. So all that setup runs many times, perhaps at once, and each test has a G
	// of its own. Methods in Serial run in the first process, and so does HandleStats.
	//
	// A test whose process exits, crashes or is killed fails alone. Limits count across
	// the processes, and [NewSharedFixture] sets something up once for all of them.
	//
	// Under a debugger, or with -testify.isolate=false or TESTIFY_ISOLATE=false, the tests
	// run in the first process, one at a time.
	Isolate bool
}

// check returns the mistakes in o. The suite's tests are given in name order.
func (o Options) check(suite string, tests []string) (errs []error) {
	for _, name := range o.Serial {
		if i := sort.SearchStrings(tests, name); i == len(tests) || tests[i] != name {
			errs = append(errs, fmt.Errorf("Options.Serial names %q, which is not a test method of %s", name, suite))
		}
	}
	if o.Ordered && o.Parallel {
		errs = append(errs, errors.New("Options.Ordered runs the methods one by one, and Options.Parallel at once: set only one"))
	}
	if o.Ordered && o.Isolate {
		errs = append(errs, errors.New("Options.Ordered lets methods depend on each other, and Options.Isolate gives each a process of its own: set only one"))
	}
	if o.Timeout < 0 {
		errs = append(errs, fmt.Errorf("Options.Timeout is %v: give a positive duration, or zero for none", o.Timeout))
	}
	if o.CleanupTimeout < 0 {
		errs = append(errs, fmt.Errorf("Options.CleanupTimeout is %v: give a positive duration, or zero for the default", o.CleanupTimeout))
	}
	if o.AbandonAfter < 0 {
		errs = append(errs, fmt.Errorf("Options.AbandonAfter is %v: give a positive duration, or zero to wait for ever", o.AbandonAfter))
	}
	return errs
}
