package lifecycle

import (
	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/profile"
)

var kindNames = [...]string{suiteLevel: "suite", tableLevel: "table", testLevel: "test", subtestLevel: "subtest"}

// startSpan starts s if the process is being profiled, and returns the function
// that ends it.
func (l *Level) startSpan(s profile.Span) (end func()) {
	if !l.suite.profiled {
		return func() {}
	}
	span := s // only this copy is allocated
	span.Test, span.Kind, span.Start = l.node.T.Name(), kindNames[l.kind], clock.Real().UnixNano()
	return func() {
		span.End = clock.Real().UnixNano()
		profile.Write(span)
	}
}

// spanOf returns the span of a hook or, for zero, of a cleanup.
func spanOf(h hook.Hook) profile.Span {
	switch {
	case h == 0:
		return profile.Span{Phase: "teardown", Name: "Cleanup"}
	case h == hook.Body:
		return profile.Span{Phase: "body"}
	case h&hook.Teardown != 0:
		return profile.Span{Phase: "teardown", Name: h.String()}
	}
	return profile.Span{Phase: "setup", Name: h.String()}
}
