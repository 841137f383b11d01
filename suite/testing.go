package suite

import "time"

// testingT has the methods that Suite takes from testing.T as they are. Promoted
// from an interface they have no stack frame, so Helper marks the user's
// function and messages get the user's line. Embedding testing.TB would not do:
// its Error and Fail clash with the assertions.
type testingT interface {
	newerT
	// Deadline reports when go test's -timeout expires. See [testing.T.Deadline].
	Deadline() (deadline time.Time, ok bool)
	// Failed reports whether the test has failed. See [testing.T.Failed].
	Failed() bool
	// Fatal is Log followed by [testing.T.FailNow], which fails and ends the test.
	Fatal(args ...any)
	// Fatalf is Logf followed by [testing.T.FailNow], which fails and ends the test.
	Fatalf(format string, args ...any)
	// Helper marks its caller as a helper, whose lines messages leave out. See
	// [testing.T.Helper].
	Helper()
	// Log formats its arguments as [fmt.Println] does, and logs the text. That
	// shows under -v or if the test fails.
	Log(args ...any)
	// Logf formats its arguments as [fmt.Printf] does, and logs the text. That
	// shows under -v or if the test fails.
	Logf(format string, args ...any)
	// Name returns the name of the test, as in Entry/Method/subtest.
	Name() string
	// Skip is Log followed by SkipNow.
	Skip(args ...any)
	// SkipNow marks the test as skipped and ends it. See [testing.T.SkipNow].
	SkipNow()
	// Skipf is Logf followed by SkipNow.
	Skipf(format string, args ...any)
	// Skipped reports whether the test was skipped.
	Skipped() bool
	// TempDir returns a new directory, which teardown removes. Unlike that of
	// [testing.T.TempDir], it outlasts the goroutines that Go has started.
	TempDir() string
}
