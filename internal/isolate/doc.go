// Package isolate runs a test in a process of its own, and makes it look like a test of
// this one. The process that go test has started is the first, and the new one its child.
//
// # The child
//
// The child is the same binary, with the directory, environment and arguments that the
// first process started with. One more variable holds its [Order]. That names the test,
// and fixes some of go test's flags, so that the child runs only that test and writes
// to files of its own.
//
// # Between the two
//
//   - The child's output is that of -test.v=test2json. The first process reads it from
//     a pipe, and holds a t.Run open for each subtest that it names. See relay.go.
//   - The child writes a byte to a second pipe every so often. If the write fails, the
//     first process has died. If the bytes stop coming, the child is frozen.
//   - To stop the child, the first process writes the cause to a file, which the child
//     reads just as often. So the child needs no goroutine, which a test that looks for
//     leaks would find, and no signal, which the test may want for itself.
//   - Limits and shared fixtures go through package share.
//
// Each child has a temporary directory for those files and for its TempDirs, and a
// process group. Both are removed when it has ended, however that came about.
package isolate
