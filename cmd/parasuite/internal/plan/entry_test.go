package plan_test

import "testing"

const (
	tornDown = bareS + "func (s *S) TearDownSuite() { s.True(true) }\n"
	pausing  = tornDown + "func (s *S) TestPauses() { s.T().Parallel() }\n"
)

// What follows Run matters only if the suite's teardown waits for a parallel test.
func TestCodeAfterRun(t *testing.T) {
	const goesOn, callerGoesOn = "left: the test goes on here", "left: whatever calls this function goes on"
	for _, c := range []moveCase{
		{"last statement", "moves", "func TestS(t *testing.T) { if true { suite.Run(t, new(S)) } }"},
		{"in a subtest", "moves", `func TestS(t *testing.T) { t.Run("", func(t *testing.T) { suite.Run(t, new(S)) }); t.Log() }`},
		{"followed by more", goesOn, "func TestS(t *testing.T) { suite.Run(t, new(S)); t.Log() }"},
		{"in a loop", goesOn, "func TestS(t *testing.T) { for range 2 { suite.Run(t, new(S)) } }"},
		{"the caller goes on", goesOn, "func run(t *testing.T) { suite.Run(t, new(S)) }; func TestS(t *testing.T) { run(t); t.Log() }"},
		{"in a callback", callerGoesOn, "func with(func(*testing.T)); func TestS(*testing.T) { with(func(t *testing.T) { suite.Run(t, new(S)) }) }"},
		{"in a test of another suite", "left: this test may go on", otherO + "func (o *O) TestA() { suite.Run(o.T(), new(S)) }"},
		{"one value twice", goesOn, "func TestS(t *testing.T) { s := new(S); suite.Run(t, s); suite.Run(t, s) }"},
	} {
		checkMoves(t, []moveCase{{c.name, c.want, pausing + c.code}, {c.name + ", with no pause", "moves", tornDown + c.code}})
	}
}

func TestEntry(t *testing.T) {
	const pauses = bareS + "func (s *S) TestPauses() { s.T().Parallel() }\n"
	checkMoves(t, []moveCase{
		{"not a pointer", "left: takes a pointer", `
			type S struct{ *suite.Suite }
			func TestS(t *testing.T) { suite.Run(t, S{new(suite.Suite)}) }`},
		{"with no teardown to wait for", "moves", pauses + "func TestS(t *testing.T) { suite.Run(t, new(S)); t.Log() }"},
		{"run again while paused", "left: may be run again while", pauses + "func TestS(t *testing.T) { s := new(S); suite.Run(t, s); suite.Run(t, s) }"},
		{"in a parallel subtest", "moves", tornDown + `
			func TestS(t *testing.T) { t.Run("", func(t *testing.T) { t.Parallel(); suite.Run(t, new(S)); t.Log() }) }`},
	})
}

func TestDefersOfEntryFunction(t *testing.T) {
	entry := func(body, decls string) string {
		return pausing + decls +
			"\nfunc TestS(t *testing.T) { " + body + "; suite.Run(t, new(S)) }"
	}
	checkMoves(t, []moveCase{
		{"plain", "moves", entry("defer os.Clearenv()", "")},
		{"recovers", "left: may recover from a panic", entry("defer swallow()", "func swallow() { recover() }")},
		{"uses the test's context", "left: this context cancelled", entry("defer flush(t)", "func flush(t *testing.T) { _ = t.Context().Err() }")},
		{"has several results for arguments", "left: takes several results", entry("defer fmt.Print(os.Getwd())", "")},
		{"follows a cleanup", "moves", entry("t.Cleanup(os.Clearenv); defer os.Clearenv()", "")},
		{"precedes the cleanup of a mock", "left: would swap places", entry("defer os.Clearenv(); newMock(t)",
			"func newMock(t interface{ assert.TestingT; Cleanup(func()) }) { t.Cleanup(func() {}) }")},
	})
}
