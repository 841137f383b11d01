package plan_test

import "testing"

func TestMisuse(t *testing.T) {
	checkMoves(t, []moveCase{
		{"misspelt hook", "left: testify never calls Setuptest", bareS + `
			func (*S) Setuptest() {}`},
		{"beside the right one", "moves", bareS + `
			func (*S) Setuptest() {}
			func (*S) SetupTest() {}`},
		{"test with a result", "left: make it TestA()", bareS + `
			func (*S) TestA() error { return nil }`},
		{"embedded method like a test", "left: give that field a name", `
			type S struct{ suite.Suite; tester }
			type tester interface{ Test(*testing.T) }`},
		{"own SetT", "left: would treat the method SetT differently", bareS + `
			func (*S) SetT(*testing.T) {}`},
		{"alias of Suite", "left: embedded through an alias", `
			type core = suite.Suite
			type S struct{ core }`},
		{"package variable", "left: kept in the package variable", bareS + `
			var current *S
			func (s *S) SetupTest() { current.T() }`},
		{"value receiver with subtests", "left: is a copy of the suite", bareS + `
			func (s S) TestA() { s.Run("", func() {}) }`},
		{"callbacks in a map", "left: in a field of a table of structs", bareS + `
			func (s *S) TestA() { for name, fn := range map[string]func(){"a": func() {}} { s.Run(name, fn) } }`},
		{"callbacks in a table", "moves", bareS + `
			func (s *S) TestA() { for name, c := range map[string]struct{ fn func() }{"a": {func() {}}} { s.Run(name, c.fn) } }`},
		{"base given by key", "moves", `
			type B struct { suite.Suite; n int }
			type S struct{ *B }
			func TestS(t *testing.T) { s := &S{B: &B{n: 1}}; suite.Run(t, s) }`},
	})
}
