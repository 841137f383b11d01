// Package textfile formats and replaces a user's Go files without changing
// how they are saved.
package textfile

import (
	"bytes"
	"go/format"
	"slices"
)

var (
	bom  = []byte("\uFEFF")
	lf   = []byte("\n")
	crlf = []byte("\r\n")
)

// Format returns edited as gofmt would print it, but with the line ending and
// byte-order mark of original, which gofmt drops.
func Format(original, edited []byte) ([]byte, error) {
	out, err := format.Source(edited)
	if err != nil {
		return nil, err
	}
	if 2*bytes.Count(original, crlf) > bytes.Count(original, lf) {
		out = bytes.ReplaceAll(out, lf, crlf)
	}
	if bytes.HasPrefix(original, bom) {
		out = slices.Concat(bom, out)
	}
	return out, nil
}
