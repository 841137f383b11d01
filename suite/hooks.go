package suite

import (
	"github.com/parasuite/parasuite/internal/hook"
	untraced "github.com/parasuite/parasuite/internal/untraced/assert"
)

// SetupAllSuite is a suite with a hook that runs once, before all tests.
type SetupAllSuite interface{ SetupSuite() }

// TearDownAllSuite is a suite with a hook that runs once, after all tests,
// parallel ones included, and so after [Run] has returned.
type TearDownAllSuite interface{ TearDownSuite() }

// SetupTestSuite is a suite with a hook that runs first in each test.
type SetupTestSuite interface{ SetupTest() }

// TearDownTestSuite is a suite with a hook that runs in each test after its
// subtests, its body's cleanups and AfterTest.
type TearDownTestSuite interface{ TearDownTest() }

// BeforeTest is a suite with a hook that runs between SetupTest and the test
// method. It is given the names of the suite's type and of the method.
type BeforeTest interface {
	BeforeTest(suiteName, testName string)
}

// AfterTest is a suite with a hook that runs in each test after its subtests
// and its body's cleanups. It is given the same names as BeforeTest.
type AfterTest interface {
	AfterTest(suiteName, testName string)
}

// SetupSubTest is a suite with a hook that runs first in each subtest.
type SetupSubTest interface{ SetupSubTest() }

// TearDownSubTest is a suite with a hook that runs in each subtest after its
// own subtests and its callback's cleanups.
type TearDownSubTest interface{ TearDownSubTest() }

// WithStats is a suite with a hook that runs last of all, even if SetupSuite
// has failed or skipped.
type WithStats interface {
	HandleStats(suiteName string, stats *SuiteInformation)
}

// WithOptions is a suite with a hook that runs first of all, and returns its [Options].
type WithOptions interface{ SuiteOptions() Options }

// allHooks is what a suite's methods are checked against.
type allHooks interface {
	SetupAllSuite
	TearDownAllSuite
	SetupTestSuite
	TearDownTestSuite
	BeforeTest
	AfterTest
	SetupSubTest
	TearDownSubTest
	WithStats
	WithOptions
}

func (s *scope) Call(h hook.Hook) {
	switch h {
	case hook.Body:
		if s.isTable {
			s.runTable()
		} else {
			s.body.Test(s.run.layout.Part(s.instance, s.part))
		}
	case hook.SuiteOptions:
		s.run.options = s.instance.(WithOptions).SuiteOptions()
	case hook.SetupSuite:
		untraced.Test(s.instance.(SetupAllSuite).SetupSuite)
	case hook.TearDownSuite:
		untraced.Test(s.instance.(TearDownAllSuite).TearDownSuite)
	case hook.SetupTest:
		untraced.Test(s.instance.(SetupTestSuite).SetupTest)
	case hook.TearDownTest:
		untraced.Test(s.instance.(TearDownTestSuite).TearDownTest)
	case hook.BeforeTest:
		untraced.Func2[string, string](s.instance.(BeforeTest).BeforeTest).Test(s.run.layout.Name(), s.level.Method())
	case hook.AfterTest:
		untraced.Func2[string, string](s.instance.(AfterTest).AfterTest).Test(s.run.layout.Name(), s.level.Method())
	case hook.SetupSubTest:
		untraced.Test(s.instance.(SetupSubTest).SetupSubTest)
	case hook.TearDownSubTest:
		untraced.Test(s.instance.(TearDownSubTest).TearDownSubTest)
	case hook.HandleStats:
		untraced.Func2[string, *SuiteInformation](s.instance.(WithStats).HandleStats).Test(s.run.layout.Name(), s.run.stats.finish())
	}
}
