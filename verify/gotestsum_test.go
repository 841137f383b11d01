//go:build ci

package verify

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

func TestGotestsumRerunsAPanickingMethodAlone(t *testing.T) {
	t.Parallel()
	dependOnCheckout(t)
	dir := t.TempDir()
	file := filepath.Join(dir, "junit.xml")
	child.Must(t, ".", "PANIC_DIR="+dir, "go", "tool", "gotestsum", "--junitfile", file, "--rerun-fails", "--packages", "./tools", "--", "-count=1", "-skip=TestLeakSuite")

	text, err := os.ReadFile(file)
	require.NoError(t, err)
	var junit struct {
		Cases []struct {
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal(text, &junit))
	passed := map[string][]bool{}
	for _, c := range junit.Cases {
		passed[c.Name] = append(passed[c.Name], c.Failure == nil)
	}
	assert.Equal(t, map[string][]bool{
		"TestToolSuite":                  {false, true},
		"TestToolSuite/TestPanicsOnce":   {false, true},
		"TestToolSuite/TestControls":     {true},
		"TestToolSuite/TestControls/sub": {true},
		"TestToolSuite/TestLeaks":        {true},
	}, passed)
}
