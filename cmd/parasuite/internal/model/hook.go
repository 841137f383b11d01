package model

import "strings"

// A HookSpec describes a method that both libraries call if a suite has it.
type HookSpec struct {
	Name     string
	Params   string // as they are written, such as "(string, string)"
	Level    Level  // of the instance that it is called on
	Teardown bool   // it follows the level's body
}

// Hooks lists the hooks of each level in the order in which they run.
var Hooks = []HookSpec{
	{"SetupSuite", "()", SuiteLevel, false},
	{"TearDownSuite", "()", SuiteLevel, true},
	{"HandleStats", "(string, *suite.SuiteInformation)", SuiteLevel, true},
	{"SetupTest", "()", TestLevel, false},
	{"BeforeTest", "(string, string)", TestLevel, false},
	{"AfterTest", "(string, string)", TestLevel, true},
	{"TearDownTest", "()", TestLevel, true},
	{"SetupSubTest", "()", SubtestLevel, false},
	{"TearDownSubTest", "()", SubtestLevel, true},
}

// HookNamed returns the hook of that name, or the zero value if there is none.
func HookNamed(name string) HookSpec {
	for _, hook := range Hooks {
		if hook.Name == name {
			return hook
		}
	}
	return HookSpec{}
}

// IsTestName reports whether a suite's method of that name is a test.
func IsTestName(name string) bool { return strings.HasPrefix(name, "Test") }

// IsCalledByRun reports whether a suite's method of that name is a hook or a test.
func IsCalledByRun(name string) bool { return IsTestName(name) || HookNamed(name).Name != "" }
