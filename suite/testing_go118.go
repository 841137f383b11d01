//go:build !go1.24

package suite

type newerT interface{}
