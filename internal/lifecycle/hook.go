package lifecycle

// A Hook is a piece of a script. Each is one bit, so a Hook is also a set.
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

var hookNames = map[Hook]string{
	SuiteOptions: "SuiteOptions", SetupSuite: "SetupSuite", TearDownSuite: "TearDownSuite", HandleStats: "HandleStats",
	SetupTest: "SetupTest", TearDownTest: "TearDownTest", BeforeTest: "BeforeTest", AfterTest: "AfterTest",
	SetupSubTest: "SetupSubTest", TearDownSubTest: "TearDownSubTest",
}

// Hooks returns the set of the hooks that have the given names.
func Hooks(names []string) (set Hook) {
	for hook, name := range hookNames {
		if contains(names, name) {
			set |= hook
		}
	}
	return set
}

func contains(names []string, name string) bool {
	for _, other := range names {
		if other == name {
			return true
		}
	}
	return false
}

// Has reports whether the suite has a hook.
func (l *Level) Has(hook Hook) bool { return l.suite.hooks&hook != 0 }

// A stage is a setup hook and the hook that undoes it.
type stage struct{ setup, teardown Hook }

var stages = [...][]stage{
	suiteLevel:   {{teardown: HandleStats}, {SetupSuite, TearDownSuite}},
	testLevel:    {{SetupTest, TearDownTest}, {BeforeTest, AfterTest}},
	subtestLevel: {{SetupSubTest, TearDownSubTest}},
}
