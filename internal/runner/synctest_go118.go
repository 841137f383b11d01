//go:build !go1.25

package runner

import (
	"errors"
	"testing"
)

// No suite gets past CheckSynctest to these.
func synctestTest(*testing.T, func(*testing.T)) { panic(CheckSynctest()) }
func synctestWait()                             { panic(CheckSynctest()) }

// CheckSynctest says why this binary cannot run a Bubble, if it cannot.
func CheckSynctest() error {
	return errors.New("Options.Synctest needs Go 1.25: use a newer toolchain, or put //go:build go1.25 on the suite's files")
}
