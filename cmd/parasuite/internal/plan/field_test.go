package plan_test

import (
	"strings"
	"testing"
)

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
		{"added to by a goroutine", "moves with G{n}", counter + `
			func (s *S) SetupTest() { done := make(chan int); go func() { s.n = s.n + 1; close(done) }(); <-done }
			func (s *S) TestA()     {}
			func (s *S) TestB()     {}`},
		{"added to by a stored closure", "moves with G{n}", counter + `
			func (s *S) SetupTest() { new(sync.Pool).Put(func() { s.n = s.n + 1 }) }
			func (s *S) TestA()     {}
			func (s *S) TestB()     {}`},
		{"shared, and set by the entry function", "left: the value passed to suite.Run sets it", counter + `
			func (s *S) TestA()      { s.n++ }
			func (s *S) TestB()      { s.n++ }
			func TestS(t *testing.T) { suite.Run(t, &S{n: 1}) }`},
	})
}

func TestSubtestsThatStartLater(t *testing.T) {
	const suite = counter + `
		func (s *S) read() { s.Run("", func() { s.NotZero(s.n) }) }
		func call(fns ...func()) { fns[0]() }
		func (s *S) TestA() `
	checkMoves(t, []moveCase{
		{"deferred", "moves with Inherit", suite + `{ defer s.Run("", func() { s.NotZero(s.n) }); s.n = 1 }`},
		{"deferred, in a helper", "moves with Inherit", suite + "{ defer s.read(); s.n = 1 }"},
		{"deferred, after a sibling", "moves with G{n}", suite + `{ s.n = 0; defer s.read(); s.Run("", func() { s.n = 1 }) }`},
		{"stored", "left: may run during a later subtest", suite + "{ fns := []func(){s.read}; s.n = 1; call(fns...) }"},
	})
}

func TestPointersThatOutliveTheirTest(t *testing.T) {
	const decls = `
		type service struct{ n *int }
		func (v *service) use(n *int)    { v.n = n }
		func (v *service) look(n *int)   { fmt.Print(*n) }
		func join(v *service, n *int)    { v.n = n }
		var registry []*int
		func register(n *int)            { registry = append(registry, n) }
		type S struct { suite.Suite; n int; own, lazy, shared *service; mux *http.ServeMux }
		func (s *S) SetupSuite() { s.shared, s.mux = new(service), http.NewServeMux() }
		func (s *S) SetupTest()  { s.n, s.own = 0, new(service) }
		func (s *S) TestB()      { s.n = 5; s.NotNil(s.shared) }
		func (s *S) TestA() `
	const kept = "moves with Inherit with G{n}"
	checkMoves(t, []moveCase{
		{"in the test's own object", "moves with Inherit", decls + "{ s.own.use(&s.n) }"},
		{"only looked at", "moves with Inherit", decls + "{ s.shared.look(&s.n) }"},
		{"in a field that is set once", "moves with Inherit with G{n, lazy}", decls + "{ if s.lazy == nil { s.lazy = &service{&s.n} } }\nfunc (s *S) TestC() { s.NotNil(s.lazy) }"},
		{"in an inherited object", kept, decls + "{ s.shared.n = &s.n }"},
		{"under another name", kept, decls + "{ v := s.shared; v.n = &s.n }"},
		{"by a method", kept, decls + "{ s.shared.use(&s.n) }"},
		{"by a function", kept, decls + "{ join(s.shared, &s.n) }"},
		{"in a package variable", kept, decls + "{ register(&s.n) }"},
		{"in an interface, by a deferred call", kept, decls + "{ defer func() { last = &s.n }() }\nvar last any"},
		{"taken in a stored closure", kept, decls + "{ call(func() { s.shared.n = &s.n }) }\nfunc call(fns ...func()) { fns[0]() }"},
		{"beside a package variable", "moves with Inherit", decls + "{ s.own = fresh(); s.own.use(&s.n) }\nvar none *int\nfunc fresh() *service { return &service{n: none} }"},
		{"a closure over what no subtest changes", "moves with Inherit", decls + `{ mux := http.NewServeMux()
			s.Run("", func() { mux.HandleFunc("/", func(http.ResponseWriter, *http.Request) { fmt.Print(s.n) }) }) }`},
		{"as a closure that only the suite calls", kept, decls + `{ table.get = func() int { return s.n } }
			var table struct{ get func() int }
			func (s *S) TestC() { s.n = 7; s.Equal(7, table.get()) }`},
		{"as a closure", kept, decls + `{ s.mux.HandleFunc("/", func(http.ResponseWriter, *http.Request) { fmt.Print(s.n) }) }`},
		{"from one subtest to the next", kept, decls + `{ var p *int; s.Run("", func() { s.n = 1; p = &s.n }); s.Run("", func() { s.n = 2; s.Equal(2, *p) }) }`},
	})
}

func TestHelpersWithinTheirOwnCallbacks(t *testing.T) {
	const suite = counter + `
		func (s *S) sub(f func())   { s.Run("", f) }
		func (s *S) with(f func())  { f() }
		func (s *S) outer(f func()) { s.with(func() { f() }) }
		func (s *S) TestB()         { s.sub(func() { s.Zero(s.n) }) }
		func (s *S) TestA() `
	nest := func(helper string, depth int) string {
		return suite + "{ " + strings.Repeat("s."+helper+"(func() { ", depth) + "s.n = 1" + strings.Repeat(" })", depth) + " }"
	}
	checkMoves(t, []moveCase{
		{"subtests", "moves with G{n}", nest("sub", 2)},
		{"subtests, deep", "moves with G{n}", nest("sub", 20)},
		{"calls", "moves with G{n}", nest("with", 20)},
		{"through another helper", "moves with G{n}", nest("outer", 20)},
	})
}

func TestWritesThatASkipPassesOver(t *testing.T) {
	const suite = counter + `
		func skipUnlessSlow(*testing.T)
		func (s *S) need()         { if testing.Short() { s.T().Skip() } }
		func (s *S) needTwice()    { s.need(); defer func() { s.NotZero(s.n) }(); s.need(); s.n = 2 }
		func (s *S) TestA()        { s.n = 1 }
		func (s *S) TestB() `
	const hook = "\nfunc (s *S) TearDownTest() { s.NotZero(s.n) }"
	checkMoves(t, []moveCase{
		{"no skip", "moves", suite + "{ s.n = 2 }" + hook},
		{"after the write", "moves", suite + "{ s.n = 2; s.need() }" + hook},
		{"read by the test", "moves", suite + "{ s.need(); s.n = 2; s.NotZero(s.n) }"},
		{"read by a hook", "moves with G{n}", suite + "{ s.T().Skip(); s.n = 2 }" + hook},
		{"in a helper", "moves with G{n}", suite + "{ s.need(); s.n = 2 }" + hook},
		{"in another module", "moves with G{n}", suite + "{ skipUnlessSlow(s.T()); s.n = 2 }" + hook},
		{"in a function value", "moves with G{n}", suite + "{ gate(s.T()); s.n = 2 }\nvar gate func(testing.TB)" + hook},
		{"a second time, past a defer", "moves with G{n}", suite + "{ s.needTwice() }"},
	})
}

func TestSubtestsThatTheirParentOvertakes(t *testing.T) {
	const suite = counter + "func (s *S) TestA() "
	checkMoves(t, []moveCase{
		{"after a pause", "moves with G{n}", suite + `{ s.Run("", func() { s.T().Parallel(); s.Equal(4, s.n) }); s.n = 4 }`},
		{"before the pause", "moves", suite + `{ s.Run("", func() { s.Zero(s.n); s.T().Parallel() }); s.n = 4 }`},
		{"with no later write", "moves with Inherit", suite + `{ s.n = 4; s.Run("", func() { s.T().Parallel(); s.Equal(4, s.n) }) }`},
		{"in a cleanup of the parent", "moves with G{n}", suite + `{ t := s.T(); s.Run("", func() { t.Cleanup(func() { fmt.Print(s.n) }) }); s.n = 7 }`},
		{"in its own cleanup", "moves", suite + `{ s.Run("", func() { s.T().Cleanup(func() { fmt.Print(s.n) }) }); s.n = 7 }`},
	})
}

func TestFieldsThatEachTestSets(t *testing.T) {
	const decls = `
		type S struct { suite.Suite; n int; mux *http.ServeMux; get func() int }
		func (s *S) serve(http.ResponseWriter, *http.Request) { fmt.Print(s.n) }
		func (s *S) look()  { s.get() }
		func run(fns ...func() int) { fns[0]() }
		func (s *S) TestA() { s.n++ }
		func (s *S) TestB() { s.n++ }
		func (s *S) SetupTest() `
	const route, getter = `mux := http.NewServeMux(); mux.HandleFunc("/", s.serve); `, "s.get = func() int { return s.n }; "
	const inG = "moves with G{n}"
	checkMoves(t, []moveCase{
		{"after a handler is registered", "moves", decls + "{ " + route + `mux.HandleFunc("/a", s.serve); s.mux, s.n = mux, 1 }`},
		{"after a closure is made", "moves", decls + "{ " + getter + "s.NotZero(strconv.Itoa(1)); s.n = 1 }"},
		{"after the handler has run", inG, decls + "{ " + route + "mux.ServeHTTP(nil, nil); s.n = 1 }"},
		{"after the closure has run", inG, decls + "{ " + getter + "s.look(); s.n = 1 }"},
		{"after the closure has been passed on", inG, decls + "{ " + getter + "run(s.get); s.n = 1 }"},
		{"after a closure, on one path", inG, decls + "{ " + getter + "if testing.Short() { return }; s.n = 1 }"},
		{"after another module has had a callback", inG, decls + "{ time.AfterFunc(0, func() { fmt.Print(s.n) }); s.n = 1 }"},
		{"in both arms, with a recover", inG, decls + "{ defer func() { recover() }(); if testing.Short() { s.n = 1 } else { s.n = 2 } }"},
		{"shared, and read through a copy", "left: through a value receiver", decls + "{ s.old() }\nfunc (s S) old() { fmt.Print(s.n) }"},
		{"in both arms", "moves", decls + "{ if testing.Short() { s.n = 1 } else { s.n = 2 }; s.NotZero(s.n) }"},
		{"before each return", "moves", decls + "{ if testing.Short() { s.n = 1; return }; s.n = 2 }"},
		{"in each case", "moves", decls + "{ switch os.Getpid() { case 1: s.n = 1; default: s.n = 2 } }"},
		{"in some cases", inG, decls + "{ switch os.Getpid() { case 1: s.n = 1; case 2: s.n = 2 } }"},
		{"after a read in one arm", inG, decls + "{ if testing.Short() { s.n = 1 } else { s.n = s.n + 2 } }"},
		{"at the end of a loop", inG, decls + "{ for { if testing.Short() { s.n = 1; break }; if testing.Verbose() { s.n = 2; break }; s.Zero(s.n) } }"},
	})
}

func TestEmbeddedStructsThatTestsShare(t *testing.T) {
	const suite = "type S struct { suite.Suite; bytes.Buffer; n int }\nfunc (s *S) TestA() { s.WriteByte(1) }\nfunc (s *S) TestB() { s.NotZero(s.Len()) }\n"
	checkMoves(t, []moveCase{
		{"new", "moves with a pointer", suite},
		{"used by the entry function", "moves with a pointer", suite + "func TestS(t *testing.T) { s := &S{n: 1}; suite.Run(t, s); s.Reset() }"},
		{"in a variable", "left: cannot move to G", suite + "func TestS(t *testing.T) { var s S; suite.Run(t, &s); s.Reset() }"},
		{"of a base", "moves with G{Buffer}", suite + "type T struct{ S }; func TestT(t *testing.T) { suite.Run(t, new(T)) }"},
	})
}

func TestRowsThatCallSetupTest(t *testing.T) {
	const entry = "\nfunc TestS(t *testing.T) { suite.Run(t, &S{n: 1}) }"
	suite := func(setup, teardown, row string) string {
		return counter + "func (s *S) Setup" + setup + "\nfunc (s *S) TearDown" + teardown + "\nfunc (s *S) TestA() { s.Run(``, func() { " + row + " }) }" + entry
	}
	const advice, asserts = "left: a subtest calls SetupTest here", "{ time.AfterFunc(0, func() { s.True(true) }) }"
	checkMoves(t, []moveCase{
		{"a field", advice, suite("Test() { s.n = 0 }", "Test() { s.Zero(s.n) }", "s.SetupTest()")},
		{"a field, as advised", "moves", suite("SubTest() { s.n = 0 }", "SubTest() { s.Zero(s.n) }", "")},
		{"a closure", advice, suite("Test() "+asserts, "Test() {}", "s.SetupTest()")},
		{"a closure, as advised", "moves", suite("SubTest() "+asserts, "SubTest() {}", "")},
		{"another cause", "left: cannot move to G", suite("Test() {}", "Test() { s.Zero(s.n) }", "s.SetupTest(); s.n = 0")},
	})
}

func TestClosuresFromSetupSuite(t *testing.T) {
	suite := func(body string) string {
		return plain + "func (s *S) SetupSuite() { time.AfterFunc(0, func() { " + body + " }) }" + tests("")
	}
	checkMoves(t, []moveCase{
		{"logs", "moves", suite(`s.T().Logf("")`)},
		{"logs the test's name", "left: may run during a later test", suite("s.T().Log(s.T().Name())")},
		{"fails", "left: may run during a later test", suite("s.T().Error()")},
	})
}
