//go:build go1.26

package suite

import "io"

type newerT interface {
	ArtifactDir() string
	Attr(key, value string)
	Chdir(dir string)
	Output() io.Writer
}
