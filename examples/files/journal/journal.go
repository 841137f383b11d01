// Package journal keeps a file with one entry a line.
package journal

import (
	"errors"
	"fmt"
	"os"
)

// Append adds an entry, quoted, and creates the file if need be.
func Append(path, entry string) error {
	f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "%q\n", entry)
	return errors.Join(err, f.Close())
}
