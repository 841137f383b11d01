//go:build !race

package child

// Race reports whether this binary, and so each child, has the race detector.
const Race = false
