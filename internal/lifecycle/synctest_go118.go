//go:build !go1.25

package lifecycle

import (
	"errors"
	"testing"
)

// No suite gets past checkSynctest to these.
func synctestTest(*testing.T, func(*testing.T)) { panic(checkSynctest()) }
func synctestWait()                             { panic(checkSynctest()) }

func checkSynctest() error {
	return errors.New("Options.Synctest needs Go 1.25: use a newer toolchain, or put //go:build go1.25 on the suite's files")
}
