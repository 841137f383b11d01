package plan_test

import "testing"

func TestValueRunTwice(t *testing.T) {
	const suite = counter + `
		func (s *S) TestA() { s.n++ }
		type row struct { s *S; make func() *S }
		func newS() *S { s := new(S); return s }
		func TestS(t *testing.T) `
	const twice, after = "left: n carries over from one run to the next", "left: it is used outside suite.Run"
	const each = `t.Run("", func(t *testing.T) { suite.Run(t, r.s) })`
	checkMoves(t, []moveCase{
		{"by a closure", twice, suite + `{ s := new(S); run := func(t *testing.T) { suite.Run(t, s) }; t.Run("", run); t.Run("", run) }`},
		{"made by the closure", "moves", suite + `{ run := func(t *testing.T) { s := new(S); suite.Run(t, s) }; t.Run("", run); t.Run("", run) }`},
		{"once, in a subtest", "moves", suite + `{ s := new(S); t.Run("", func(t *testing.T) { suite.Run(t, s) }) }`},
		{"by two names", twice, suite + `{ a := new(S); b := a; t.Run("", func(t *testing.T) { suite.Run(t, a) }); t.Run("", func(t *testing.T) { suite.Run(t, b) }) }`},
		{"a list in a loop", "moves", suite + `{ a := new(S); for _, s := range []*S{a, {}} { suite.Run(t, s) } }`},
		{"a list with one value twice", twice, suite + `{ a := new(S); for _, s := range []*S{a, a} { suite.Run(t, s) } }`},
		{"a table, once", "moves", suite + `{ for _, r := range []row{{s: new(S)}, {s: newS()}} { ` + each + ` } }`},
		{"a table that grows", "moves", suite + `{ var rows []row; rows = append(rows, row{s: new(S)}); for _, r := range rows { ` + each + ` } }`},
		{"a table, twice", twice, suite + `{ rows := []row{{s: new(S)}}; for range 2 { for _, r := range rows { ` + each + ` } } }`},
		{"two loops over a table", twice, suite + `{ rows := []row{{s: new(S)}}; for _, r := range rows { ` + each + ` }; for _, r := range rows { ` + each + ` } }`},
		{"a row that is there twice", twice, suite + `{ one := row{s: new(S)}; for _, r := range []row{one, one} { ` + each + ` } }`},
		{"a table of constructors", "moves", suite + `{ for _, r := range []row{{make: newS}} { t.Run("", func(t *testing.T) { suite.Run(t, r.make()) }) } }`},
		{"from a getter", twice, suite + `{ r := row{s: new(S)}; get := func() *S { return r.s }; for range 2 { t.Run("", func(t *testing.T) { suite.Run(t, get()) }) } }`},
		{"read through a field", after, suite + `{ r := row{s: new(S)}; suite.Run(t, r.s); assert.Equal(t, 1, r.s.n) }`},
		{"read through a table", after, suite + `{ all := []*S{new(S)}; suite.Run(t, all[0]); assert.Equal(t, 1, all[0].n) }`},
		{"read by a closure", after, suite + `{ s := new(S); check := func() { assert.Equal(t, 1, s.n) }; suite.Run(t, s); check() }`},
		{"read by a deferred call", after, suite + `{ s := new(S); defer func() { assert.Equal(t, 1, s.n) }(); suite.Run(t, s) }`},
		{"read by another function", after, suite + `{ r := row{s: new(S)}; suite.Run(t, r.s); r.check() }
			func (r row) check() { fmt.Print(r.s.n) }`},
	})
}

func TestBaseByPointer(t *testing.T) {
	const suites = `
		type Base struct { suite.Suite; token string }
		type Login struct{ *Base }
		type Orders struct{ *Base }
		func (s *Login) SetupSuite() { s.token = "a" }
		func (s *Orders) TestA()     { s.Zero(s.token) }
		func newBase() *Base         { return new(Base) }
		func TestS(t *testing.T) `
	const held = "left: this uses token through a pointer to a base"
	checkMoves(t, []moveCase{
		{"shared", "left: token carries over", suites + "{ b := new(Base); suite.Run(t, &Login{b}); suite.Run(t, &Orders{b}) }"},
		{"shared through a table", "left: token carries over", suites + "{ b := []*Base{{}}; suite.Run(t, &Login{b[0]}); suite.Run(t, &Orders{b[0]}) }"},
		{"one each", "moves", suites + "{ b := new(Base); suite.Run(t, &Login{b}); suite.Run(t, &Orders{newBase()}) }"},
		{"filled beforehand", "moves", suites + `{ b := new(Base); b.token = "b"; suite.Run(t, &Login{b}) }`},
		{"read afterwards", held, suites + "{ b := new(Base); suite.Run(t, &Login{b}); assert.NotZero(t, b.token) }"},
		{"read meanwhile", held, suites + "{ b := new(Base); time.AfterFunc(0, func() { fmt.Print(b.token) }); suite.Run(t, &Login{b}) }"},
		{"read afterwards through the suite", "moves", suites + "{ s := &Login{new(Base)}; suite.Run(t, s); assert.NotZero(t, s.token) }"},
	})
}
