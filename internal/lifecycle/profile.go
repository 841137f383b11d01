package lifecycle

import "github.com/parasuite/parasuite/internal/profile"

var kindNames = [...]string{suiteLevel: "suite", testLevel: "test", subtestLevel: "subtest"}

// startSpan starts s if the process is being profiled, and returns the function
// that ends it.
func (l *Level) startSpan(s profile.Span) (end func()) {
	if !l.suite.profiled {
		return func() {}
	}
	span := s // only this copy is allocated
	span.Test, span.Kind, span.Start = l.host.t.Name(), kindNames[l.kind], l.realTime().UnixNano()
	return func() {
		span.End = l.realTime().UnixNano()
		profile.Write(span)
	}
}

func (c call) span() profile.Span {
	const setup = SuiteOptions | SetupSuite | SetupTest | BeforeTest | SetupSubTest
	switch {
	case c.hook == 0:
		return profile.Span{Phase: "teardown", Name: "Cleanup"}
	case c.hook == Body:
		return profile.Span{Phase: "body"}
	case c.hook&setup != 0:
		return profile.Span{Phase: "setup", Name: hookNames[c.hook]}
	}
	return profile.Span{Phase: "teardown", Name: hookNames[c.hook]}
}
