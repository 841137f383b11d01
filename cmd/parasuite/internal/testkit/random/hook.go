package random

import "strings"

// A hook is a method that a suite may have.
type hook struct {
	name, params, args string
	percent            int    // of the largest cases have it
	may                rights // besides which it may skip, now and then
}

const (
	inSetup    = inTest &^ (stop | skip)
	inTeardown = inTest &^ skip
)

var hooks = []hook{
	{name: "SetupSuite", percent: 45, may: inSetup},
	{name: "SetupTest", percent: 55, may: inSetup},
	{name: "BeforeTest", params: "a, b string", args: "a, b", percent: 10, may: inSetup},
	{name: "SetupSubTest", percent: 20, may: inSetup &^ subtest},
	{name: "TearDownSubTest", percent: 15, may: inTeardown &^ subtest},
	{name: "AfterTest", params: "a, b string", args: "a, b", percent: 10, may: inTeardown},
	{name: "TearDownTest", percent: 60, may: inTeardown},
	{name: "TearDownSuite", percent: 30, may: inTeardown},
	{name: "HandleStats", params: "a string, b *suite.SuiteInformation", args: "a, b", percent: 100, may: inTeardown},
}

func (h hook) isSetup() bool { return strings.HasPrefix(h.name, "Setup") || h.name == "BeforeTest" }

func (h hook) isOfSuite() bool { return strings.HasSuffix(h.name, "Suite") || h.name == "HandleStats" }

func (f *file) declareHooks(s *structType) {
	for _, h := range hooks {
		if f.percent(f.chanceOf(h)) {
			f.declareHook(s, h)
		}
	}
}

func (f *file) chanceOf(h hook) (percent int) {
	switch {
	case h.name == "HandleStats" && !f.hasStats, f.fewHooks && !h.isOfSuite():
		return 0
	case h.name == "TearDownSuite" && f.entryDefers:
		return 70 // It must still come before the deferred calls.
	}
	return h.percent * (f.length + 1) / 5
}

func (f *file) declareHook(s *structType, h hook) {
	decl := text("func (s *%s) %s(%s) {\n", s.name, h.name, h.params)
	if overridden := s.hooks[h.name]; overridden != nil && f.percent(70) {
		call := text("s.%s.%s(%s)", s.base.name, h.name, h.args)
		call.calls = overridden
		decl.nest(call)
	}
	anew := (h.name == "SetupSuite" || h.name == "SetupTest") && f.percent(60)
	if anew {
		decl.nest(f.reset(s)...)
	}
	if !anew || f.percent(60) {
		decl.nest(f.statements(f.insideHook(s, h))...)
	}
	if !h.isSetup() {
		f.perhaps(70, decl, assertions, f.insideHook(s, h))
	}
	s.hooks[h.name] = decl.write("}")
	f.declare(decl)
}

func (f *file) insideHook(s *structType, h hook) place {
	p := f.inside(s, h.may)
	if p.bias = f.writes; !h.isSetup() {
		p.bias = reads
	}
	if f.percent(15) {
		p.may |= skip
	}
	// Under testify, these would keep the next hook from running.
	if h.name == "AfterTest" || h.name == "TearDownSuite" && f.hasStats {
		p.may &^= stop | skip
	}
	// If TearDownTest ends its test, testify's T() stays with that test for good.
	switch {
	case h.name == "TearDownTest" && !f.teardownEnds:
		p.may &^= stop | skip
	case h.isOfSuite() && !h.isSetup() && f.teardownEnds:
		p.may &= deferral | callStored
	}
	return p
}

// reset starts most fields anew, as real setup hooks do. Such fields need not be
// shared between tests, so they show whether migrate has missed a reason to.
func (f *file) reset(s *structType) (list []*node) {
	for _, field := range fields(s) {
		if r, ok := resets[field.kind]; ok && f.percent(80) {
			list = append(list, f.expand(r, place{suite: "s", variables: []variable{field}}))
		}
	}
	return list
}
