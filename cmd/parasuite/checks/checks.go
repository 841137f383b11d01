// Package checks holds the analyzers of "parasuite vet", which find what makes
// a suite unsafe to run in parallel.
//
// Each follows calls to the helpers of a suite within one package, reads its
// SuiteOptions, and stays silent when it is unsure. What they need to know of a
// base in another package reaches them as analysis facts.
package checks

import "golang.org/x/tools/go/analysis"

// All returns the analyzers, in name order.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		bubble, cleanupStop, deadContext, defaultClient, earlyClock, earlyDefer, exit, goStop,
		loopVar, neverRun, outerInstance, processState, rawParallel, runCallback, sharedWrite, zeroField,
	}
}
