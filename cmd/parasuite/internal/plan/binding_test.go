package plan_test

import "testing"

func TestSetT(t *testing.T) {
	checkMoves(t, []moveCase{
		{"borrowed", "moves", bareS + `
			func (s *S) SetupTest() { s.T().Log() }
			func TestPlain(t *testing.T) { var s S; s.SetT(t); s.SetS(&s); s.SetupTest() }`},
		{"borrowed in a method", "moves", bareS + `
			func (s *S) open(t *testing.T) { s.SetT(t); s.T().Log() }
			func BenchmarkIt(*testing.B) { s := new(S); s.open(new(testing.T)) }`},
		{"borrowed, then run", "moves", bareS + `
			func TestS(t *testing.T) { s := new(S); s.SetT(t); suite.Run(t, s) }`},
		{"run, then borrowed", "left: it calls SetT", bareS + `
			func TestS(t *testing.T) { s := new(S); suite.Run(t, s); s.SetT(t) }`},
		{"borrowed, with a G", "left: since its tests share n through G, and that has no SetT", sharesN + `
			func TestPlain(t *testing.T) { var s S; s.SetT(t) }`},
		{"borrowed, with subtests", "left: where a suite has no subtests", bareS + `
			func (s *S) TestA() { s.Run("", func() {}) }
			func TestPlain(t *testing.T) { var s S; s.SetT(t); s.TestA() }`},
		{"borrowed out of sight", "left: the value on which this calls SetT cannot be followed", bareS + `
			func TestPlain(t *testing.T) { new(S).SetT(t) }`},
		{"not bound", "left: where T would panic", bareS + `
			func TestPlain(*testing.T) { var s S; s.T() }`},
		{"in a test", "left: it calls SetT", bareS + `
			func (s *S) TestA() { s.SetT(nil) }`},
		{"in a helper of a test", "left: it calls SetT", bareS + `
			func unbind(s suite.TestingSuite) { s.SetT(nil) }
			func (s *S) TestA() { unbind(s) }`},
	})
}

func TestTestingSuite(t *testing.T) {
	checkMoves(t, []moveCase{
		{"helper", "moves", bareS + `
			func label(s suite.TestingSuite) string { return s.T().Name() }
			func (s *S) TestA() { label(s); label(&s.Suite) }`},
		{"assertion", "moves", bareS + `
			var _ suite.TestingSuite = (*S)(nil)`},
		{"helper, with a G", "left: is no TestingSuite", sharesN + `
			func label(s suite.TestingSuite) {}
			func (s *S) TestC() { label(s) }`},
		{"new value to a runner", "left: may reach testify's Run", bareS + `
			func run(t *testing.T, s suite.TestingSuite) { suite.Run(t, s) }
			func TestAgain(t *testing.T) { run(t, new(S)) }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"variable to a runner", "left: cannot be followed", bareS + `
			func run(t *testing.T, s suite.TestingSuite) { suite.Run(t, s) }
			func TestAgain(t *testing.T) { s := new(S); run(t, s) }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"generic runner", "left: may reach testify's Run", bareS + `
			func run[X suite.TestingSuite](t *testing.T, s X) { suite.Run(t, s) }
			func TestAgain(t *testing.T) { run(t, new(S)) }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"table", "left: may reach testify's Run", bareS + `
			var all = []suite.TestingSuite{&S{}}
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"table, and no other run", "left: may reach testify's Run", bareS + `
			func TestAll(t *testing.T) { for _, s := range []suite.TestingSuite{new(S)} { suite.Run(t, s) } }`},
		{"table of any", "left: may reach testify's Run", bareS + `
			var all = []any{&S{}}
			func TestAll(t *testing.T) { suite.Run(t, all[0].(suite.TestingSuite)) }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"constructor", "left: may reach testify's Run", bareS + `
			func made() suite.TestingSuite { s := new(S); return s }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
	})
}
