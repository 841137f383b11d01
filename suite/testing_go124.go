//go:build go1.24 && !go1.25

package suite

type newerT interface {
	// Chdir changes the working directory until the test ends. It fails a test
	// that is parallel. See [testing.T.Chdir].
	Chdir(dir string)
}
