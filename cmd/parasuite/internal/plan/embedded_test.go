package plan_test

import "testing"

// Declarations that several tables use.
const (
	bareS       = "type S struct{ suite.Suite }\n"
	otherO      = "type O struct{ suite.Suite }\nfunc TestO(t *testing.T) { suite.Run(t, new(O)) }\n"
	sharesN     = "type S struct { suite.Suite; n int }\nfunc (s *S) TestA() { s.n++ }\nfunc (s *S) TestB() { s.n++ }\n"
	deepMethods = `
		type inner struct{}
		type middle struct{ inner }
		type outer struct{ middle }
		func (inner) Name() string { return "" }
		func (inner) Parent()      {}
		`
)

func TestCore(t *testing.T) {
	checkMoves(t, []moveCase{
		{"helper", "moves", bareS + `
			func even(s *suite.Suite, n int) { zero(s, n%2) }
			func zero(s *suite.Suite, n int) { s.Zero(n) }
			func (s *S) TestA() { even(&s.Suite, 4) }`},
		{"helper, with a G", "moves with G{n}", sharesN + `
			func zero(s *suite.Suite) { s.Zero(0) }
			func (s *S) TestC() { zero(&s.Suite) }`},
		{"helper of two suites", "moves", bareS + otherO + `
			func zero(s *suite.Suite) { s.Zero(0) }
			func (s *S) TestA() { zero(&s.Suite) }
			func (o *O) TestA() { zero(&o.Suite) }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"helper of a suite that is left", "left: zero must take the library's Basic", bareS + otherO + `
			func zero(s *suite.Suite) { s.Zero(0) }
			func (s *S) TestA() { zero(&s.Suite) }
			func (o *O) TestA() { zero(&o.Suite) }
			func (o *O) Teardowntest() {}
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"helper of suites on different types", "left: zero must take the library's Suite", sharesN + otherO + `
			func zero(s *suite.Suite) { s.Zero(0) }
			func (s *S) TestC() { zero(&s.Suite) }
			func (o *O) TestA() { zero(&o.Suite) }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }`},
		{"helper with subtests", "left: starts a subtest without knowing", bareS + `
			func sub(s *suite.Suite) { s.Run("", func() {}) }
			func (s *S) TestA() { sub(&s.Suite) }`},
		{"subtests through an interface", "left: starts a subtest without knowing", bareS + `
			func sub(s interface{ Run(string, func()) bool }) { s.Run("", func() {}) }
			func (s *S) TestA() { sub(s) }`},
		{"a Suite from elsewhere", "left: this Suite comes from elsewhere", `
			type S struct{ *suite.Suite }
			func TestS(t *testing.T) { core := new(suite.Suite); suite.Run(t, &S{Suite: core}) }`},
	})
}

func TestShadows(t *testing.T) {
	checkMoves(t, []moveCase{
		{"a new method", "left: s.Name would no longer mean this", deepMethods + `
			type S struct { suite.Suite; outer }
			func (s *S) TestA() { _ = s.Name() }`},
		{"named in full", "moves", deepMethods + `
			type S struct { suite.Suite; outer }
			func (s *S) TestA() { _ = s.outer.Name() }`},
		{"Parent, on Basic", "moves", deepMethods + `
			type S struct { suite.Suite; outer }
			func (s *S) TestA() { s.Parent() }`},
		{"Parent, with a Basic of its own", "left: the library's Suite has a Parent too", deepMethods + `
			type S struct { suite.Suite; outer; Basic int }
			func (s *S) TestA() { s.Parent() }`},
	})
}
