package isolate

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// isDebugged asks ps for the flags of this process, since package syscall cannot.
func isDebugged() bool {
	const traced = 0x800 // P_TRACED
	text, _ := exec.Command("/bin/ps", "-o", "flags=", "-p", strconv.Itoa(os.Getpid())).Output()
	flags, _ := strconv.ParseUint(strings.TrimSpace(string(text)), 16, 64) // zero if ps has failed
	return flags&traced != 0
}
