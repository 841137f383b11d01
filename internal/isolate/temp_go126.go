//go:build go1.26

package isolate

// tempVariables say where T.TempDir makes its directories.
var tempVariables = []string{"GOTMPDIR"}
