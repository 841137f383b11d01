package suite

import (
	"sync"
	"testing"
	"time"
)

// SuiteInformation is what [WithStats] is told about a run of its suite.
type SuiteInformation struct { //nolint:revive // the name is testify's
	Start, End time.Time
	TestStats  map[string]*TestInformation // by Method or Method/row, for those that started
}

// Passed reports whether every test in TestStats has passed. It says nothing of
// the suite's own hooks; [testing.T.Failed] does.
func (s *SuiteInformation) Passed() bool {
	failed := false
	for _, test := range s.TestStats {
		failed = failed || !test.Passed
	}
	return !failed
}

// TestInformation is the result of one test method, or of one row of a [Table]. It covers the test's
// subtests, teardown and cleanups.
type TestInformation struct {
	TestName   string
	Start, End time.Time // Start is moved forward by the test's waits in Parallel, Acquire and Fixture.Get
	Passed     bool      // it has not failed, so this is set for a skipped test too
	Skipped    bool      // it was skipped, and has not failed
}

// A recorder gathers the results of tests that may run in parallel.
type recorder struct {
	mu   sync.Mutex
	info SuiteInformation
}

func newRecorder() *recorder {
	return &recorder{info: SuiteInformation{Start: time.Now(), TestStats: map[string]*TestInformation{}}}
}

// record adds the result of a test that has ended.
func (r *recorder) record(name string, t *testing.T, start time.Time) {
	test := &TestInformation{TestName: name, Start: start, End: time.Now(), Passed: !t.Failed()}
	test.Skipped = test.Passed && t.Skipped()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.info.TestStats[name] = test
}

func (r *recorder) finish() *SuiteInformation {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.info.End = time.Now()
	return &r.info
}
