package isolate

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/selection"
)

// An Order tells a child what to do.
type Order struct {
	Test string          // the full name of the test to run
	Path map[string]Step // by the identity of each suite that leads to the test
	List bool            // the test is a table, whose rows are to be listed and not run
	Held []string        // the keys of the limits that the tests above it hold

	Flags    map[string]string // the flags that are fixed
	Verbose  bool              // what testing.Verbose reports in the first process
	Timeout  time.Duration     // the whole of -timeout; the flag has what is left of it
	Race     *string           // the GORACE of the first process
	Dir      string            // the child's temporary directory
	NoServer string            // why nothing listens on socketFile, if that is known
	Beat     uintptr           // the descriptor or handle of the pipe for heartbeats
}

// A Step is the part of one suite that a child runs.
type Step struct {
	Method string // empty if it is the suite's setup that leads to the test
	Row    []byte // of a table; unlike a string, JSON keeps it whole
	HasRow bool
	Value  string // the fingerprint of the value that was passed to Run
}

// The files in a child's directory.
const (
	stopFile    = "stop"
	rowsFile    = "rows"
	socketFile  = "socket"
	testlogFile = "testlog"
)

func (o *Order) file(name string) string { return filepath.Join(o.Dir, name) }

// A stopRequest is the content of stopFile.
type stopRequest struct {
	Cause       string
	Grace       time.Duration // how long tests get to return
	NearTimeout bool
}

// Contains reports whether the test with that name is the order's, or lies below it.
func (o *Order) Contains(name string) bool { return isWithin(name, o.Test) }

func isWithin(name, test string) bool {
	return strings.HasPrefix(name, test) && (len(name) == len(test) || name[len(test)] == '/')
}

var number = regexp.MustCompile(`#(\d{2,9})(?:/|$)`)

// Tries returns how often a name on the way to the test may have to be given to t.Run.
// Go numbers a repeated name, as in TestA#01, and the child does not run the earlier
// tests of that name. So it repeats the name until the number is the one that -run wants.
func (o *Order) Tries() int {
	most := 0
	for _, m := range number.FindAllStringSubmatch(o.Test, -1) {
		if n, _ := strconv.Atoi(m[1]); n > most {
			most = n
		}
	}
	return most + 1
}

// fixedFlags returns the flags of a child that is to run the test t, with left as its -timeout.
func fixedFlags(t *testing.T, left time.Duration) map[string]string {
	fixed := map[string]string{
		"test.run": selection.Narrow(flags.Value("test.run"), t.Name()), "test.v": "test2json",
		"test.count": "1", "test.shuffle": "off", "test.paniconexit0": "true", "test.timeout": left.String(),
	}
	for _, name := range []string{
		"test.bench", "test.fuzz", "test.list", "test.testlogfile", "test.gocoverdir",
		"test.coverprofile", "test.cpuprofile", "test.memprofile", "test.blockprofile", "test.mutexprofile", "test.trace",
	} {
		fixed[name] = ""
	}
	fixed["test.fuzzworker"] = "false"
	if flags.Value("test.cpu") != "" {
		fixed["test.cpu"] = strconv.Itoa(runtime.GOMAXPROCS(0))
	}
	if settings, _ := selection.Read(); settings.Shuffled { // an error has failed the suite
		fixed["testify.seed"] = strconv.FormatInt(settings.Seed, 10)
	}
	return fixed
}
