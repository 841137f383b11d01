// Package hook names the parts of a suite that the library calls.
package hook

// A Hook is a method of a suite, or a body. Each is one bit, so a Hook is also a set.
type Hook uint16

// Body is a test method or a callback. The others are the methods of their names.
const (
	Body Hook = 1 << iota
	SuiteOptions
	SetupSuite
	TearDownSuite
	HandleStats
	SetupTest
	TearDownTest
	BeforeTest
	AfterTest
	SetupSubTest
	TearDownSubTest
)

// Teardown is the set of the hooks that run after a body.
const Teardown = TearDownSuite | HandleStats | TearDownTest | AfterTest | TearDownSubTest

var names = map[Hook]string{
	SuiteOptions: "SuiteOptions", SetupSuite: "SetupSuite", TearDownSuite: "TearDownSuite", HandleStats: "HandleStats",
	SetupTest: "SetupTest", TearDownTest: "TearDownTest", BeforeTest: "BeforeTest", AfterTest: "AfterTest",
	SetupSubTest: "SetupSubTest", TearDownSubTest: "TearDownSubTest",
}

// String returns the name of a single hook's method.
func (h Hook) String() string { return names[h] }

// Named returns the set of the hooks that have the given names.
func Named(methods []string) (set Hook) {
	for h, name := range names {
		for _, method := range methods {
			if method == name {
				set |= h
			}
		}
	}
	return set
}
