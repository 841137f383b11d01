package suite

import (
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// DefaultParallel lets go test run n parallel tests at once, unless -parallel says
// otherwise. Its own default is the number of cores, which is too few for tests that
// wait. Call it from an init function or TestMain, in any test file of the package:
//
//	func init() { suite.DefaultParallel(16) }
//
// It never lowers the default. It does nothing under -fuzz, where -parallel is the
// number of worker processes. It panics if the tests have begun.
func DefaultParallel(n int) {
	if stack.Current().Has(unofficial.Runner, unofficial.Tests) {
		panic("suite: DefaultParallel has no effect once the tests have begun: call it from an init function or TestMain")
	}
	testing.Init()
	flags.RaiseParallel(n)
}
