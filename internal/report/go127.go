//go:build go1.27

package report

// MarksErrors says that go test -json tells errors from other output.
const MarksErrors = true
