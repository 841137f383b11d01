//go:build go1.24 && !go1.25

package suite

type newerT interface {
	// Chdir changes the working directory until the test ends. Like Setenv, it
	// fails a test that shares its process with parallel ones. See [testing.T.Chdir].
	Chdir(dir string)
}
