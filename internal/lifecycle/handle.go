package lifecycle

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/internal/report"
)

// A Handle is a level's T as its instance and its assertions use it. Helper and the
// other promoted methods add no frame to the stack.
type Handle struct {
	*testing.T
	level *Level
}

// Handle returns the handle of l, which is running on t.
func (l *Level) Handle(t *testing.T) *Handle {
	l.handle = Handle{t, l}
	return &l.handle
}

// Errorf is T.Errorf, but may be called after the test has ended.
func (h *Handle) Errorf(format string, args ...any) {
	h.Helper()
	l, at, message := h.level, h.level.line(), report.TrimTrace(fmt.Sprintf(format, args...))
	if !l.useT(func(t *testing.T) {
		t.Helper()
		t.Fail() // if t has ended, this panics before Errorf can log to a parent
		t.Errorf("%s", message)
	}) {
		failLate(l, at, message)
	}
}

// FailNow is T.FailNow, but may be called after the test has ended.
func (h *Handle) FailNow() { h.level.failNow() }
