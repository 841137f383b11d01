// Package origin records how the process was started, before any test, TestMain or
// init function can change that. It imports only package syscall, so Go initializes
// it before package os, and before all that imports package os.
package origin

import "syscall"

// OrderVariable carries the order of an isolated test's process.
const OrderVariable = "PARASUITE_ORDER"

// Order is the value of OrderVariable. That is unset at once, so that a test which
// runs its own binary again starts an ordinary process.
var Order = takeOrder()

// Env is the environment.
var Env = syscall.Environ()

var dir, dirErr = syscall.Getwd()

// Dir returns the working directory.
func Dir() (string, error) { return dir, dirErr }

func takeOrder() string {
	order, ok := syscall.Getenv(OrderVariable)
	if ok {
		_ = syscall.Unsetenv(OrderVariable) // it fails only for a bad name
	}
	return order
}
