package model

import (
	"go/types"
	"slices"
	"strings"
)

// These are the guesses by name that a trace itself needs. All others are in
// package facts, which builds on these.

// CallsAtOnce guesses, from its package, whether fn keeps no callback after it returns.
func CallsAtOnce(fn *types.Func) bool {
	return IsAssertion(fn) || slices.Contains([]string{"bytes", "io/fs", "maps", "path/filepath", "slices", "sort", "strings"}, PathOf(fn))
}

// MaySkip guesses, from its name and its package's, whether fn skips the T that it is given.
func MaySkip(fn *types.Func) bool {
	return PathOf(fn) != "" && strings.Contains(strings.ToLower(fn.Pkg().Name()+"."+fn.Name()), "skip")
}

// lockChange guesses how many more locks are held after a method of that name.
func lockChange(method string) int {
	switch method {
	case "Lock", "RLock":
		return 1
	case "Unlock", "RUnlock":
		return -1
	}
	return 0
}
