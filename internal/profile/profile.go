// Package profile tells the command parasuite profile where each test's time
// goes. The command names a file in PARASUITE_PROFILE, and reads it afterwards.
package profile

import (
	"encoding/json"
	"os"
	"sync"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/report"
)

// A Span is a stretch of one test's time, and a line of JSON in the file.
type Span struct {
	Test       string
	Kind       string // suite, table, test or subtest
	Phase      string // suite, setup, body, teardown, parallel, limit, hold or fixture
	Name       string `json:",omitempty"` // of the suite's type, the hook, the limit or the fixture
	Process    string `json:",omitempty"` // the isolated test whose process has written it
	Start, End int64  // in nanoseconds since 1970

	Size  int `json:",omitempty"` // of the limit
	Slots int `json:",omitempty"` // the value of -parallel

	// The options of a suite.
	Parallel, Isolate, Synctest, Ordered bool     `json:",omitempty"`
	Serial                               []string `json:",omitempty"`
}

// Process is the isolated test that this process runs, if any. It is set during initialization.
var Process string

var (
	once sync.Once
	file *os.File
)

// On reports whether this process is being profiled.
func On() bool {
	once.Do(open)
	return file != nil
}

func open() {
	name := flags.Trim(os.Getenv("PARASUITE_PROFILE"))
	if name == "" {
		return
	}
	var err error
	if file, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err != nil {
		report.Now("PARASUITE_PROFILE: %v", err)
	}
}

// Write adds s to the file. It may be called from any goroutine, if On is true.
func Write(s Span) {
	s.Process = Process
	if err := json.NewEncoder(file).Encode(s); err != nil {
		report.Now("PARASUITE_PROFILE: %v", err)
	}
}
