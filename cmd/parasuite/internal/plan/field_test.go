package plan_test

import "testing"

// counter declares a suite S with a field n.
const counter = "type S struct { suite.Suite; n int }\n"

func TestFields(t *testing.T) {
	checkMoves(t, []moveCase{
		{"own to each test", "moves", counter + `
			func (s *S) SetupTest() { s.n = 0 }
			func (s *S) TestA()     { s.n++ }
			func (s *S) TestB()     { s.n++ }`},
		{"set for all tests", "moves with Inherit", counter + `
			func (s *S) SetupSuite() { s.n = 1 }
			func (s *S) TestA()      { s.Equal(1, s.n) }`},
		{"set for a subtest", "moves with Inherit", counter + `
			func (s *S) TestA() { s.n = 1; s.Run("", func() { s.Equal(1, s.n) }) }`},
		{"left for the next test", "moves with G{n}", counter + `
			func (s *S) TestA() { s.n = 1 }
			func (s *S) TestB() { s.Equal(1, s.n) }`},
		{"reset on one path only", "moves with G{n}", counter + `
			func (s *S) SetupTest() { if testing.Short() { s.n = 0 } }
			func (s *S) TestA()     { s.n++ }
			func (s *S) TestB()     { s.n++ }`},
		{"written by a handler from above", "moves with G{n}", counter + `
			func (s *S) SetupSuite() { time.AfterFunc(0, func() { s.n++ }) }
			func (s *S) TestA()      { s.Equal(1, s.n) }`},
		{"shared, and set by the entry function", "left: the value passed to suite.Run sets it", counter + `
			func (s *S) TestA()      { s.n++ }
			func (s *S) TestB()      { s.n++ }
			func TestS(t *testing.T) { suite.Run(t, &S{n: 1}) }`},
	})
}
