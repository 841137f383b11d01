package isolate

import (
	"errors"
	"runtime"
	"strconv"
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
)

var source = flags.Define("testify.isolate", "TESTIFY_ISOLATE", "if `false`, run the tests of suites with Options.Isolate in this process, one at a time")

const orTurnItOff = ", or set TESTIFY_ISOLATE=false to run its tests in this process"

var errNoProcesses = errors.New("Options.Isolate cannot start processes on " + runtime.GOOS + ": use another system" + orTurnItOff)

// Check says why isolated tests are to run in this process, if they are. Otherwise it
// fails if they cannot run in children.
func Check() (whyOff string, err error) {
	err = source.Read(func(text string) error {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("give false to turn Options.Isolate off, or true")
		}
		if !on {
			whyOff = source.String() + " is false"
		}
		return nil
	})
	_, hasOutput := testing.TB(new(testing.T)).(outputTB)
	switch {
	case err != nil || whyOff != "":
		return whyOff, err
	case isDebugged():
		return "a debugger is attached", nil
	case !canStart:
		return "", errNoProcesses
	case !hasOutput:
		return "", errors.New("Options.Isolate needs Go 1.25: use a newer toolchain" + orTurnItOff)
	}
	return "", nil
}
