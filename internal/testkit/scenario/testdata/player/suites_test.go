package player

import (
	"fmt"
	"sort"
	"time"

	"github.com/parasuite/parasuite/internal/testkit/scenario"
	"github.com/parasuite/parasuite/suite"
)

type (
	none          = struct{}
	noHooks       struct{ base }
	setupHooks    struct{ base }
	teardownHooks struct{ base }
	allHooks      struct{ setupHooks }
)

func (s *base) SuiteOptions() suite.Options {
	o := suite.Options{Parallel: s.scenario.Parallel, Serial: s.scenario.Serial, Inherit: s.scenario.Inherit}
	o.HandleInterrupt, o.TearDownFirst, o.Ordered = s.scenario.Interrupt, s.scenario.TearDownFirst, s.scenario.Ordered
	o.Isolate = s.scenario.Isolate
	if s.scenario.Timeout {
		o.Timeout = time.Hour
	}
	if s.scenario.Abandon {
		o.AbandonAfter = time.Hour
	}
	if s.scenario.Hangs {
		o.AbandonAfter, o.CleanupTimeout = time.Second, time.Second
	}
	if interrupting {
		o.CleanupTimeout = 2 * time.Second // for a step of teardown that is stuck
	}
	return o
}

func (s *base) TestA() { s.hook("Body") }
func (s *base) TestB() { s.hook("Body") }
func (s *base) TestC() { s.hook("Body") }

func (*base) TestT() suite.Table {
	return suite.Rows(map[string]none{scenario.Rows[0]: {}, scenario.Rows[1]: {}}, func(s *base, _ none) { s.hook("Body") })
}

func (s *setupHooks) SetupSuite()            { s.hook("SetupSuite") }
func (s *setupHooks) SetupTest()             { s.hook("SetupTest") }
func (s *setupHooks) BeforeTest(_, _ string) { s.hook("BeforeTest") }
func (s *setupHooks) SetupSubTest()          { s.hook("SetupSubTest") }

func (s *teardownHooks) TearDownSuite()                                  { s.hook("TearDownSuite") }
func (s *teardownHooks) TearDownTest()                                   { s.hook("TearDownTest") }
func (s *teardownHooks) AfterTest(_, _ string)                           { s.hook("AfterTest") }
func (s *teardownHooks) TearDownSubTest()                                { s.hook("TearDownSubTest") }
func (s *teardownHooks) HandleStats(_ string, i *suite.SuiteInformation) { s.stats(i) }

func (s *allHooks) TearDownSuite()                                  { s.hook("TearDownSuite") }
func (s *allHooks) TearDownTest()                                   { s.hook("TearDownTest") }
func (s *allHooks) AfterTest(_, _ string)                           { s.hook("AfterTest") }
func (s *allHooks) TearDownSubTest()                                { s.hook("TearDownSubTest") }
func (s *allHooks) HandleStats(_ string, i *suite.SuiteInformation) { s.stats(i) }

func (s *base) stats(info *suite.SuiteInformation) {
	verdicts := map[[2]bool]string{{true, false}: "PASS", {true, true}: "SKIP", {false, false}: "FAIL"}
	var results []string
	for name, test := range info.TestStats {
		results = append(results, name+" "+verdicts[[2]bool{test.Passed, test.Skipped}])
	}
	sort.Strings(results)
	meet()
	s.level = s.find(s.Name())
	s.call(fmt.Sprint("HandleStats", results), s.level.steps["HandleStats"])
}
