// Package suite runs testify-style test suites whose tests and subtests are
// safe to run in parallel.
//
// A suite is a struct that embeds [Suite] or [Basic], and its tests are the
// methods whose names start with "Test". [Run] gives every test and subtest an
// instance of its own. What they share lives in the one G of a Suite.
//
// [Options] make the tests parallel, or give each its own process or fake time. A
// method that returns a [Table] has a whole test for each row. What outlasts one
// suite, such as a server, is a [Fixture].
//
// # Lifecycle
//
// All hooks are optional. They run in this order:
//
//	SetupSuite
//	  SetupTest, BeforeTest, the method
//	    SetupSubTest, the callback, its subtests
//	    the callback's cleanups, TearDownSubTest, SetupSubTest's cleanups
//	  the method's cleanups, AfterTest, BeforeTest's cleanups, TearDownTest, SetupTest's cleanups
//	TearDownSuite, SetupSuite's cleanups, HandleStats
//
// A suite, test or subtest is torn down only after all its subtests have ended,
// parallel ones included. A teardown hook runs once, even if its setup hook or the
// test fails or panics. It does not run if its setup hook is never reached, or skips a
// test that has not failed. A panic in a hook, a test or a function given to
// [Suite.Cleanup] fails that test, and the others go on.
//
// Ctrl-C stops and tears down every open suite, and so does the approach of go test's
// -timeout. A test that was cancelled and has not returned a second later is reported
// on standard error, with its stack and the failures that go test is holding back.
//
// # Flags
//
// Tests are named Entry/Method/subtest, so go test's -run and -skip work at
// every depth, and methods follow -shuffle. The package adds these flags, each
// with a variable that applies when the flag is empty:
//
//	-testify.m regexp       TESTIFY_M        run only the methods that match
//	-testify.x regexp       TESTIFY_X        do not run the methods that match
//	-testify.shard i/n      TESTIFY_SHARD    run share i of n, counting from 1
//	-testify.seed n         TESTIFY_SEED     replay a shuffled order
//	-testify.timeout d      TESTIFY_TIMEOUT  Options.Timeout, where that is zero
//	-testify.abandon d      TESTIFY_ABANDON  Options.AbandonAfter, where that is zero
//	-testify.isolate=false  TESTIFY_ISOLATE  run isolated tests in the first process
//
// Spaces around a value are ignored, and go test's cache takes the variables into account.
//
// # Goroutines
//
// Hooks run on their test's goroutine, as [runtime.LockOSThread] needs. Teardown that
// follows parallel subtests does not, because Go would lose the report of a Fatal there.
// Under Options.Synctest they run in the test's bubble. Under Options.AbandonAfter a
// test's hooks, body and functions given to [Suite.Cleanup] share one other goroutine,
// until the test is abandoned.
//
// Listening for Ctrl-C starts the goroutine of package os/signal, which goleak ignores
// but [runtime.NumGoroutine] counts. While a suite is open, a closed output pipe does
// not kill the process, so that teardown can finish.
//
// Before Go 1.24, a context that is first asked for in a function given to T().Cleanup
// is cancelled only when that function returns.
//
// # Messages
//
// Messages carry the line of the caller's code. A line of this package shows
//   - in front of its own messages, before Go 1.25, and under -json from Go 1.27;
//   - if a hook, test method or callback calls Helper on itself, since hiding that would
//     slow down every test;
//   - if a cleanup does so, after parallel subtests or under Options.AbandonAfter;
//   - in the Error Trace of a call such as assert.True(s.T(), ok), with a testify newer
//     than v1.9.
//
// Every failure is printed, except a panic that the same function's own defer replaces.
// An assertion that fails after its test has ended fails the nearest test that is still
// running, or else the next suite. If none follows, the run fails by way of an error
// about -test.bench, or exits with status 1 if all tests have ended.
//
// # Misuse
//
// Each of these fails with a message that names the cause and the right form:
//   - a hook in the wrong letter case or with the wrong signature, or options that are
//     not returned by SuiteOptions;
//   - a hook or test that is lost because two embedded types have it at the same depth;
//   - Suite[Other, G] in a struct that is not Other, or two Suites that differ in G;
//   - several values passed to Run, or one whose last run has not been torn down;
//   - a bad option, pattern, shard or seed;
//   - a selected test method with parameters, or with a result other than a Table;
//   - in a subtest, the parent's Parallel, Acquire, Fatal, Skip, failing Require or
//     failing mock; in a parallel one, also the parent's Run or a suite on its T;
//   - a test that returns while another goroutine is in its Run;
//   - a callback that [Basic.Run] cannot call, or a Basic passed to testify's Run;
//   - Setenv, Chdir or cryptotest.SetGlobalRandom in a parallel test. A parallel entry
//     function is noticed from Go 1.20.
//
// A Suite that no Run has bound has no test to fail, so its methods panic.
package suite
