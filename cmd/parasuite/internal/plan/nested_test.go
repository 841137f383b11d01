package plan_test

import "testing"

const (
	tornDown = bareS + "func (s *S) TearDownSuite() {}\n"
	nested   = tornDown + otherO + "func (o *O) TearDownTest() {}\n"
)

func TestNested(t *testing.T) {
	checkMoves(t, []moveCase{
		{"last in a test", "moves", nested + `
			func (o *O) TestA() { defer o.T().Log(); suite.Run(o.T(), new(S)) }`},
		{"T in a variable", "moves", nested + `
			func (o *O) TestA() { t := o.T(); suite.Run(t, new(S)) }`},
		{"last in a subtest", "moves", nested + `
			func (o *O) TestA() { o.Run("", func() { suite.Run(o.T(), new(S)) }); o.True(true) }`},
		{"through helpers", "moves", nested + `
			func run(t *testing.T) { suite.Run(t, new(S)) }
			func (o *O) run() { run(o.T()) }
			func (o *O) TestA() { o.run() }`},
		{"the test goes on", "left: the test goes on here", nested + `
			func (o *O) TestA() { suite.Run(o.T(), new(S)); o.True(true) }`},
		{"the caller goes on", "left: the test goes on here", nested + `
			func (o *O) run() { suite.Run(o.T(), new(S)) }
			func (o *O) TestA() { o.run(); o.True(true) }`},
		{"on the parent's T", "left: this test may go on", nested + `
			func (o *O) TestA() { t := o.T(); o.Run("", func() { suite.Run(t, new(S)) }) }`},
		{"in a hook", "left: whatever calls this function goes on", nested + `
			func (o *O) SetupTest() { suite.Run(o.T(), new(S)) }`},
		{"the outer suite is left", "left: O stays with testify", nested + `
			func (o *O) TestA() { suite.Run(o.T(), new(S)) }
			func (o *O) Setuptest() {}`},
	})
}

func TestEntry(t *testing.T) {
	checkMoves(t, []moveCase{
		{"last statement", "moves", tornDown + `
			func TestS(t *testing.T) { if true { suite.Run(t, new(S)) } }`},
		{"in a subtest", "moves", tornDown + `
			func TestS(t *testing.T) { t.Run("", func(t *testing.T) { suite.Run(t, new(S)) }); t.Log() }`},
		{"followed by more", "left: the test goes on here", tornDown + `
			func TestS(t *testing.T) { suite.Run(t, new(S)); t.Log() }`},
		{"in a loop", "left: the test goes on here", tornDown + `
			func TestS(t *testing.T) { for range 2 { suite.Run(t, new(S)) } }`},
		{"not a pointer", "left: takes a pointer", `
			type S struct{ *suite.Suite }
			func TestS(t *testing.T) { suite.Run(t, S{new(suite.Suite)}) }`},
		{"with no teardown to wait for", "moves", bareS + `
			func TestS(t *testing.T) { suite.Run(t, new(S)); t.Log() }`},
	})
}
