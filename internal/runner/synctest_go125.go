//go:build go1.25

package runner

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/parasuite/parasuite/internal/unofficial"
)

func synctestTest(t *testing.T, f func(*testing.T)) { synctest.Test(t, f) }
func synctestWait()                                 { synctest.Wait() }

// CheckSynctest says why this binary cannot run a Bubble, if it cannot.
func CheckSynctest() error {
	if unofficial.HasOldTimers() {
		return errors.New("Options.Synctest needs the timers of Go 1.23: run go mod edit -go=1.23, and do not set asynctimerchan in GODEBUG")
	}
	return nil
}
