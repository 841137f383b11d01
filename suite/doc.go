// Package suite runs testify-style test suites whose tests and subtests are
// safe to run in parallel.
//
// A suite is a struct that embeds [Suite] or [Basic], and its tests are the
// methods whose names start with "Test". [Run] gives every test and subtest an
// instance of its own. What they share lives in the one G of a Suite.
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
// A level is torn down only after all its subtests have ended, parallel ones
// included. Once a setup hook's turn has come, its teardown hook runs exactly
// once, whatever fails; the exception is a setup hook that skips a test which
// has not failed. A panic in a hook, a body or a function given to
// [Suite.Cleanup] fails that test, and the others go on.
//
// Hooks run on their test's goroutine, except teardown that follows parallel
// subtests, and all that runs under Options.AbandonAfter or Options.Synctest.
//
// A test that was cancelled and has not returned a second later is reported on
// standard error, with its stack and the failures that go test is holding back.
//
// What outlasts one suite, such as a server, is a [Fixture].
//
// # Flags
//
// Tests are named Entry/Method/subtest, so go test's -run and -skip work at
// every depth, and methods follow -shuffle. The package adds these flags, each
// with a variable that applies when the flag is empty:
//
//	-testify.m regexp   TESTIFY_M        run only the methods that match
//	-testify.x regexp   TESTIFY_X        do not run the methods that match
//	-testify.shard i/n  TESTIFY_SHARD    run share i of n, counting from 1
//	-testify.seed n     TESTIFY_SEED     replay a shuffled order
//	-testify.timeout d  TESTIFY_TIMEOUT  Options.Timeout, where that is zero
//	-testify.abandon d  TESTIFY_ABANDON  Options.AbandonAfter, where that is zero
//	-testify.isolate=false  TESTIFY_ISOLATE  run isolated tests in the first process
package suite
