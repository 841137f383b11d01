//go:build js || wasip1 || plan9

package isolate

import (
	"os"
	"os/exec"
)

// No suite gets past Check to the rest of this file.
const canStart = false

type group struct{}

func prepareGroup(*exec.Cmd, *os.File) uintptr { return 0 }
func startGroup(*exec.Cmd) (group, error)      { return group{}, errNoProcesses }
func (group) kill()                            {}
func (group) quit()                            {}
func (group) close()                           {}
func inheritedPipe(uintptr) *os.File           { return nil }
func cleanUpAfterExit(string)                  {}
