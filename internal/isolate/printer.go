package isolate

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/report"
)

// outputTB has the methods that a T has from Go 1.25.
type outputTB interface {
	Output() io.Writer
	Attr(key, value string)
}

// Without -v, package testing keeps all of a test's output in memory, in case it fails.
// So what a child prints beyond mostHeld goes to a file, of which a failure shows the end.
// The messages of tests are always kept.
const (
	mostHeld  = 1 << 20
	shownTail = 64 << 10
)

// A printer writes the lines of one child to tests of this process.
type printer struct {
	test      *testing.T // the isolated one
	verbose   bool
	inMessage bool // the last line belongs to a call such as t.Log
	held      int
	file      *os.File
	overflow  *bufio.Writer
}

// indent is what package testing puts before each line of a message.
const indent = "    "

var messageStart = regexp.MustCompile(`^` + indent + `\S+:\d+: `)

// print writes a line, which has come while t was the last test to speak.
func (p *printer) print(t *testing.T, line string) {
	if report.MarksErrors && strings.HasPrefix(strings.TrimPrefix(line, errorBegin), indent) {
		line = unescape.Replace(line)
	}
	p.inMessage = p.inMessage && strings.HasPrefix(line, indent+indent) || strings.HasPrefix(line, indent) && messageStart.MatchString(line)
	switch {
	case p.inMessage:
		write(t, line[len(indent):]) // this process indents it again
	case p.verbose:
		write(t, line)
	case p.held <= mostHeld || !p.openFile():
		p.held += len(line) + 1
		write(p.test, line) // t may be another subtest than the one that printed it, and pass
	default:
		_, _ = p.overflow.WriteString(line) // close sees any error
		_ = p.overflow.WriteByte('\n')
	}
}

func write(t testing.TB, line string) {
	_, _ = io.WriteString(t.(outputTB).Output(), line+"\n") // it cannot fail
}

// openFile reports whether there is a file. If none can be made, the output stays in memory.
func (p *printer) openFile() bool {
	if p.file == nil {
		file, err := os.CreateTemp("", "output")
		if err != nil {
			p.held = 0
			return false
		}
		p.file, p.overflow = file, bufio.NewWriter(file)
	}
	return true
}

// close removes the file. If the test has failed, it keeps the file instead, and shows its end.
func (p *printer) close() {
	t := p.test
	if p.file == nil {
		return
	}
	if !t.Failed() {
		_ = p.file.Close() // nobody needs it
		_ = os.Remove(p.file.Name())
		return
	}
	defer p.file.Close()
	err := p.overflow.Flush()
	size, _ := p.file.Seek(0, io.SeekEnd)
	from := size - shownTail
	if from < 0 {
		from = 0
	}
	tail, _ := io.ReadAll(io.NewSectionReader(p.file, from, shownTail))
	write(t, fmt.Sprintf("[the test has printed %d more bytes, which are in %s and end as follows]\n%s", size, p.file.Name(), bytes.TrimSuffix(tail, []byte("\n"))))
	if err != nil {
		write(t, fmt.Sprintf("[the rest is lost: %v]", err))
	}
}
