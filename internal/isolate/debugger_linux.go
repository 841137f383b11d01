package isolate

import (
	"os"
	"regexp"
)

var tracer = regexp.MustCompile(`(?m)^TracerPid:\s*[1-9]`)

func isDebugged() bool {
	status, _ := os.ReadFile("/proc/self/status") // without it, nothing tells
	return tracer.Match(status)
}
