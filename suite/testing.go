package suite

import "time"

// testingT has the methods that Suite takes from testing.T as they are. Promoted
// from an interface they have no stack frame, so Helper marks the user's
// function and messages get the user's line. Embedding testing.TB would not do:
// its Error and Fail clash with the assertions.
type testingT interface {
	newerT
	Deadline() (deadline time.Time, ok bool)
	Failed() bool
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Name() string
	Skip(args ...any)
	SkipNow()
	Skipf(format string, args ...any)
	Skipped() bool
	TempDir() string
}
