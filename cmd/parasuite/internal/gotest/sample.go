package gotest

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// A Sample is the CPU time that had been used, and left unused, by some moment.
type Sample struct {
	Time time.Time
	CPU  time.Duration // by the test binary
	Idle time.Duration // of all the machine's cores since it started, or 0 if that is not known
}

// cpuSoFar reads the CPU time of a process, and of the children that it has
// waited for. Only Linux has the file.
func cpuSoFar(pid int) (time.Duration, bool) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
	return sumTicks(afterName, 11, 15) // utime, stime, cutime and cstime
}

// idleSoFar reads how long the cores have had nothing to do. Only Linux has the file.
func idleSoFar() time.Duration {
	stat, _ := os.ReadFile("/proc/stat")
	total, _, _ := bytes.Cut(stat, []byte("\n"))
	idle, _ := sumTicks(total, 4, 6) // idle and iowait
	return idle
}

// sumTicks adds up a range of the fields in line, if it has them.
func sumTicks(line []byte, from, to int) (sum time.Duration, ok bool) {
	const tick = 10 * time.Millisecond // USER_HZ is 100 wherever Go runs
	fields := strings.Fields(string(line))
	if len(fields) < to {
		return 0, false
	}
	for _, field := range fields[from:to] {
		n, _ := strconv.ParseInt(field, 10, 64)
		sum += time.Duration(n) * tick
	}
	return sum, true
}
