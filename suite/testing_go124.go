//go:build go1.24 && !go1.25

package suite

type newerT interface {
	Chdir(dir string)
}
