package isolate

import (
	"errors"
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
)

var source = flags.Define("testify.isolate", "TESTIFY_ISOLATE", "if `false`, run the tests of suites with Options.Isolate in this process, one at a time")

const orTurnItOff = ", or set TESTIFY_ISOLATE=false to run its tests in this process"

var errNoProcesses = errors.New("Options.Isolate cannot start processes on " + runtime.GOOS + ": use another system" + orTurnItOff)

// withinVariable names the isolated test that a process runs, for those that it starts.
// A test that runs itself again, to see how it exits, must not get yet another process.
const withinVariable = "PARASUITE_ISOLATED_TEST"

// Check says why the isolated tests of a suite on t are to run in this process, if they
// are. Otherwise it fails if they cannot run in children.
func Check(t *testing.T) (whyOff string, err error) {
	whyOff, err = check(t)
	if whyOff != "" && Child == nil {
		err = source.Export("false") // for a test that runs its own binary again
	}
	return whyOff, err
}

func check(t *testing.T) (whyOff string, err error) {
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
	case Child == nil && isWithin(os.Getenv(withinVariable), t.Name()):
		return "an isolated test has run itself again", nil
	case isDebugged():
		return "a debugger is attached", nil
	case !canStart:
		return "", errNoProcesses
	case flags.WereReplaced():
		return "", errors.New("Options.Isolate cannot work if an init function replaces flag.CommandLine: replace it in the tests" + orTurnItOff)
	case !hasOutput:
		return "", errors.New("Options.Isolate needs Go 1.25: use a newer toolchain" + orTurnItOff)
	}
	return "", nil
}
