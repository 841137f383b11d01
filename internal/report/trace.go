package report

import (
	"regexp"

	"github.com/parasuite/parasuite/internal/stack"
)

var traceLine = regexp.MustCompile(`(?m)\n\t +\t{4}(.+):\d+$`)

// TrimTrace leaves only the user's lines in the "Error Trace" of an assertion
// that is failing on this goroutine. The library's would outnumber them.
func TrimTrace(message string) string {
	calls := stack.Current()
	return traceLine.ReplaceAllStringFunc(message, func(line string) string {
		if !calls.IsUserFile(traceLine.FindStringSubmatch(line)[1]) {
			return ""
		}
		return line
	})
}
