package isolate

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/report"
)

// Under -test.v=test2json, frame begins each line that package testing writes about a
// test. From Go 1.27 two more bytes enclose an error, and escape precedes any of the
// four where a message has it.
const (
	frame      = "\x16"
	errorBegin = "\x0f"
	errorEnd   = "\x0e"
	escape     = "\x1b"
)

var unescape = strings.NewReplacer(escape+frame, frame, escape+errorBegin, errorBegin, escape+errorEnd, errorEnd, escape+escape, escape, errorBegin, "", errorEnd, "")

// longestLine is where a line of output is broken.
const longestLine = 1 << 20

// splitLines is a bufio.SplitFunc. It also splits before a frame, which follows at once
// on output that has no newline at its end.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	switch {
	case end >= 0:
		advance = end + 1
	case len(data) >= longestLine || atEOF && len(data) > 0:
		end, advance = len(data), len(data)
	default:
		return 0, nil, nil
	}
	if i := bytes.LastIndex(data[:end], []byte(frame)); i > 0 && eventLine.Match(data[i:end]) {
		if escaped := report.MarksErrors && data[i-1] == escape[0]; !escaped {
			return i, data[:i], nil
		}
	}
	return advance, data[:end], nil
}

// An event is a line in which package testing tells of a test.
type event struct {
	action string // RUN, PAUSE, CONT, NAME, ATTR, ARTIFACTS, PASS, FAIL or SKIP
	test   string
	rest   string
}

var eventLine = regexp.MustCompile(`^` + frame + `(?:===|---) ([A-Z]+):? +(\S*) ?(.*)`)

func parseEvent(line string) (e event, ok bool) {
	if !strings.HasPrefix(line, frame) {
		return e, false
	}
	m := eventLine.FindStringSubmatch(line)
	if m == nil {
		return e, false
	}
	return event{m[1], m[2], m[3]}, true
}

func (e event) isVerdict() bool {
	return e.action == "PASS" || e.action == "FAIL" || e.action == "SKIP"
}

// addAttribute gives t the attribute that e tells of, if any.
func (e event) addAttribute(t testing.TB) {
	if e.action == "ATTR" {
		key, value, _ := strings.Cut(e.rest, " ")
		t.(outputTB).Attr(key, value)
	}
}

// isSummary reports whether package testing prints such a line for a run as a whole.
func isSummary(line string) bool {
	line = strings.TrimPrefix(line, frame)
	return line == "PASS" || line == "FAIL" || line == "testing: warning: no tests to run" || strings.HasPrefix(line, "coverage: ")
}
