package unofficial

import (
	"flag"
	"reflect"
	"sync"
	"testing"
)

// A Test is package testing's own record of a test, or of a round of -count as a whole.
// It gives access to a few private fields. If a version of Go lacks one, that reads
// as zero, which costs detail in a report but crashes nothing.
type Test struct {
	common any // a *testing.common, or nil
}

// TestOf returns the record of t.
func TestOf(t *testing.T) Test {
	common := reflect.ValueOf(t).Elem().FieldByName("common")
	if common.Kind() != reflect.Struct {
		return Test{}
	}
	return Test{reflect.NewAt(common.Type(), common.Addr().UnsafePointer()).Interface()}
}

func (t Test) value(name string, kind reflect.Kind) (field reflect.Value, ok bool) {
	if t.common != nil {
		field = reflect.ValueOf(t.common).Elem().FieldByName(name)
	}
	return field, field.Kind() == kind
}

// fieldOf returns the address of a field of t, or of a zero V if there is none of that type.
func fieldOf[V any](t Test, name string) *V {
	want := reflect.TypeOf((*V)(nil)).Elem()
	if f, ok := t.value(name, want.Kind()); ok && f.Type() == want {
		return (*V)(f.Addr().UnsafePointer())
	}
	return new(V)
}

// PausedSubtests returns how many direct subtests have called Parallel. It must be
// called from the test's own code, between calls of Run.
func (t Test) PausedSubtests() int {
	if sub, ok := t.value("sub", reflect.Slice); ok {
		return sub.Len()
	}
	return 0
}

// SwapHasSubtests sets whether Run has been called on t, even for a subtest that -run
// has refused, and returns the old value. It works from Go 1.20.
func (t Test) SwapHasSubtests(has bool) (old bool) {
	if f, ok := t.value("hasSub", reflect.Struct); ok {
		flag, ok := reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Interface().(interface{ Swap(bool) bool })
		return ok && flag.Swap(has)
	}
	return false
}

// Parent returns the test above t. The outermost is the round of -count, which has none.
func (t Test) Parent() (parent Test, ok bool) {
	if p, ok := t.value("parent", reflect.Pointer); ok && !p.IsNil() {
		return Test{reflect.NewAt(p.Type().Elem(), p.UnsafePointer()).Interface()}, true
	}
	return Test{}, false
}

// Name returns t's name.
func (t Test) Name() string { return *fieldOf[string](t, "name") }

// Done reports whether t has ended and has been reported.
func (t Test) Done() bool { return load(fieldOf[bool](t, "done")) }

// Failed is T.Failed, but does not charge t with the data races so far.
func (t Test) Failed() bool {
	mu := fieldOf[sync.RWMutex](t, "mu")
	mu.RLock()
	defer mu.RUnlock()
	return *fieldOf[bool](t, "failed")
}

// Output returns what t is holding back until it ends, from an offset on. That is its
// own messages, and the reports of its subtests.
func (t Test) Output(offset int) string {
	mu := fieldOf[sync.RWMutex](t, "mu")
	mu.RLock()
	defer mu.RUnlock()
	if output := *fieldOf[[]byte](t, "output"); offset < len(output) {
		return string(output[offset:])
	}
	return ""
}

// Fail is T.Fail. It reports false if t has just ended.
func (t Test) Fail() (failed bool) {
	defer func() { _ = recover() }()
	t.common.(interface{ Fail() }).Fail()
	return true
}

// StartNoMoreTests turns -failfast on, so that Go starts no test after one has failed.
func StartNoMoreTests() { setFlag("test.failfast", true) }

// FailAfterTests makes the run fail when all tests have ended, which is for a
// failure that no test is left to take. If the tests have
// passed, Go goes on to the benchmarks, and exits with status 1 for a bad pattern.
func FailAfterTests() { setFlag("test.bench", "(a test failed after it had ended") }

// setFlag sets one of package testing's flags while tests are running.
func setFlag[V any](name string, value V) {
	if f := initialFlags.Lookup(name); f != nil { // one that is fixed for an isolated test is left alone
		if p := reflect.ValueOf(f.Value); p.Kind() == reflect.Pointer && p.Elem().Kind() == reflect.TypeOf(value).Kind() {
			store((*V)(p.UnsafePointer()), value)
		}
	}
}

var initialFlags = flag.CommandLine

// load and store hide an access from the race detector. Package testing uses these
// variables without a lock, and would blame some innocent test for the race.
//
//go:norace
func load(p *bool) bool { return *p }

//go:norace
func store[V any](p *V, value V) { *p = value }
