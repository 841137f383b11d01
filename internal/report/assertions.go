package report

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/parasuite/parasuite/internal/stack"
)

// Assertions is a T for testify's assertions. It keeps the library's calls out
// of their "Error Trace", where they would outnumber the user's.
type Assertions struct{ *testing.T }

var traceLine = regexp.MustCompile(`(?m)\n\t +\t{4}(.+):\d+$`)

// Errorf is T.Errorf without those lines.
func (a Assertions) Errorf(format string, args ...any) {
	a.Helper()
	a.T.Errorf("%s", traceLine.ReplaceAllStringFunc(fmt.Sprintf(format, args...), func(line string) string {
		if stack.IsOurFile(traceLine.FindStringSubmatch(line)[1]) {
			return ""
		}
		return line
	}))
}
