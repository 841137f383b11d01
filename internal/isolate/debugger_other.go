//go:build !linux && !darwin && !windows

package isolate

// On this system, a debugger needs -testify.isolate=false.
func isDebugged() bool { return false }
