package facts

import "go/types"

// ReadsProcess reports whether fn reads the environment or the working directory.
func ReadsProcess(fn *types.Func) bool {
	return IsFunc(fn, "os", "Getenv", "LookupEnv", "Environ", "ExpandEnv", "Getwd")
}

// ChangesProcess reports whether fn changes the environment or the working
// directory, for good and without regard to other tests.
func ChangesProcess(fn *types.Func) bool {
	return IsFunc(fn, "os", "Setenv", "Unsetenv", "Clearenv", "Chdir")
}
