//go:build go1.25 && !go1.26

package suite

import "io"

type newerT interface {
	// Attr attaches an attribute to the test. See [testing.T.Attr].
	Attr(key, value string)
	// Chdir changes the working directory until the test ends. Like Setenv, it
	// fails a test that shares its process with parallel ones. See [testing.T.Chdir].
	Chdir(dir string)
	// Output returns a writer to the test's log. See [testing.T.Output].
	Output() io.Writer
}
