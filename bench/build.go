package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// build compiles the tests of a package into dir, with one more file that declares its
// suites. It returns the binary.
func build(dir, pkg, suites string) (string, error) {
	overlay, err := writeOverlay(dir, pkg+"/suites_test.go", suites)
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, pkg+".exe")
	if out, err := exec.Command("go", "test", "-c", "-vet=off", "-overlay", overlay, "-o", binary, "./"+pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return binary, nil
}

// writeOverlay returns a file in dir for -overlay, which gives name that source.
func writeOverlay(dir, name, source string) (string, error) {
	file, overlay := filepath.Join(dir, "source.go"), filepath.Join(dir, "overlay.json")
	mapping, _ := json.Marshal(map[string]map[string]string{"Replace": {name: file}})
	return overlay, errors.Join(os.WriteFile(overlay, mapping, 0o600), os.WriteFile(file, []byte(source), 0o600))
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
type basicN struct{ basic }
type theirsN struct{ theirs }

func init() {
	parasuites[N] = func(t *testing.T) { suite.Run(t, new(oursN)) }
	basics[N] = func(t *testing.T) { suite.Run(t, new(basicN)) }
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
			for _, kind := range []string{"ours", "basic", "theirs"} {
				fmt.Fprintf(&b, "func (*%s%d) Test%05d() { hook() }\n", kind, l.methods, i)
			}
		}
	}
	return b.String()
}
