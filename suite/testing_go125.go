//go:build go1.25 && !go1.26

package suite

import "io"

type newerT interface {
	Attr(key, value string)
	Chdir(dir string)
	Output() io.Writer
}
