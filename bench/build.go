package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// build compiles package work into dir, with a generated file that declares a
// suite for each number of methods. It returns the binary.
func build(dir string, loads []load) (string, error) {
	source, overlay, binary := filepath.Join(dir, "suites.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "work.exe")
	mapping, _ := json.Marshal(map[string]map[string]string{"Replace": {"work/suites_test.go": source}})
	if err := os.WriteFile(overlay, mapping, 0o600); err != nil {
		return "", err
	}
	if err := os.WriteFile(source, []byte(suites(loads)), 0o600); err != nil {
		return "", err
	}
	if out, err := exec.Command("go", "test", "-c", "-vet=off", "-overlay", overlay, "-o", binary, "./work").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return binary, nil
}

const header = `package work

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
	testify "github.com/stretchr/testify/suite"
)
`

const declarations = `
type oursN struct{ ours[oursN] }
type theirsN struct{ theirs }

func init() {
	parasuites[N] = func(t *testing.T) { suite.Run(t, new(oursN)) }
	testifies[N] = func(t *testing.T) { testify.Run(t, new(theirsN)) }
}
`

func suites(loads []load) string {
	var b strings.Builder
	b.WriteString(header)
	declared := map[int]bool{1: true}
	for _, l := range loads {
		if declared[l.methods] {
			continue
		}
		declared[l.methods] = true
		b.WriteString(strings.ReplaceAll(declarations, "N", fmt.Sprint(l.methods)))
		for i := range l.methods {
			fmt.Fprintf(&b, "func (*ours%[1]d) Test%05[2]d() { hook() }\nfunc (*theirs%[1]d) Test%05[2]d() { hook() }\n", l.methods, i)
		}
	}
	return b.String()
}
