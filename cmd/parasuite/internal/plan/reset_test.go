package plan_test

import "testing"

func TestResets(t *testing.T) {
	const reset = "func (s *S) TearDownTest() { s.n = 0 }\n"
	checkMoves(t, []moveCase{
		{"to zero", "moves", sharesN + reset},
		{"to another value", "moves with G{n}", sharesN + "func (s *S) TearDownTest() { s.n = 1 }"},
		{"on one path", "moves with G{n}", sharesN + "func (s *S) TearDownTest() { if testing.Short() { s.n = 0 } }"},
		{"set for the first test", "moves with G{n}", sharesN + reset + "func (s *S) SetupSuite() { s.n = 1 }"},
		{"set in the literal", "left: the value passed to suite.Run sets it", sharesN + reset + "func TestS(t *testing.T) { suite.Run(t, &S{n: 1}) }"},
		{"shared with a subtest", "moves with G{n}", sharesN + reset + `func (s *S) TestC() { s.Run("", func() { s.n++ }); s.Equal(1, s.n) }`},
		{"an interface that holds zero", "moves with G{n}", `
			type S struct { suite.Suite; n any }
			func (s *S) TestA() { s.Nil(s.n) }
			func (s *S) TestB() { s.Nil(s.n) }
			` + reset},
	})
}
