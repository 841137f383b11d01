// Package checks holds the analyzers of "parasuite vet", which find what makes
// a suite unsafe to run in parallel.
//
// Each follows calls to the helpers of a suite within one package, reads its
// SuiteOptions, and stays silent when it is unsure. None uses facts, so a
// driver needs the source of no other package.
package checks

import "golang.org/x/tools/go/analysis"

// All returns the analyzers, in name order.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		bubble, cleanupStop, deadContext, earlyClock, earlyDefer, goStop, loopVar, neverRun,
		outerInstance, processState, rawParallel, runCallback, sharedWrite, zeroField,
	}
}
