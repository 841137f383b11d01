package load

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/textfile"
)

// Write gives the named files new contents: all, or none. If the process is
// killed meanwhile, [FinishWrite] does the rest.
func (w *Workspace) Write(contents map[string][]byte) error {
	return textfile.Replace(w.modules[0], contents)
}

// FinishWrite completes a [Workspace.Write] that was cut short in the main
// modules, and tells log what it did. A command that may write calls it before [Load].
func FinishWrite(log io.Writer) error {
	modules, err := listModules()
	if err != nil {
		return err
	}
	for _, dir := range modules {
		outcome, err := textfile.Finish(dir)
		if err != nil {
			return err
		}
		for _, name := range outcome.Replaced {
			_, _ = fmt.Fprintf(log, "%s: rewritten, to finish a run that was interrupted\n", name)
		}
		for _, name := range outcome.Edited {
			_, _ = fmt.Fprintf(log, "%s: not rewritten: it was edited after a run was interrupted\n", name)
		}
	}
	return nil
}

// checkFinished explains errors that come from a write that was cut short.
func checkFinished(modules []string) error {
	if slices.ContainsFunc(modules, textfile.IsUnfinished) {
		return errors.New("a run was interrupted while it replaced files; run that command again to finish it")
	}
	return nil
}
