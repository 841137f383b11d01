//go:build go1.27

package report

// marksErrors says that go test -json tells errors from other output.
const marksErrors = true
