package verify

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

var goBlock = regexp.MustCompile("(?ms)^```go\n(.*?)^```$")

func goBlocks(t *testing.T, page string) (blocks []string) {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	for _, m := range goBlock.FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, m[1])
	}
	return blocks
}

func pages(t *testing.T) []string {
	docs, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, docs)
	return append(docs, "../README.md")
}

// The command's own tests run the code on its pages, which is wrong on purpose.
var commandPages = map[string]bool{"vet.md": true, "migrate.md": true}

// TestCodeInDocs runs the Go blocks of each page as the files of one package.
func TestCodeInDocs(t *testing.T) {
	t.Parallel()
	dir, withCode := t.TempDir(), 0
	for _, page := range pages(t) {
		blocks := goBlocks(t, page)
		if commandPages[filepath.Base(page)] || len(blocks) == 0 {
			continue
		}
		withCode++
		for i, block := range blocks {
			write(t, filepath.Join(dir, filepath.Base(page), fmt.Sprintf("block%d_test.go", i)), asFile(block))
		}
	}
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	write(t, filepath.Join(dir, "go.work"), fmt.Sprintf("go 1.24\nuse .\nuse %q\n", root))
	write(t, filepath.Join(dir, "go.mod"), "module docs\ngo 1.24\n")

	output := child.Must(t, dir, "go", "test", "-vet=all", "./...")
	assert.Equal(t, withCode, strings.Count(output, "ok  "), output)
	assert.NotContains(t, output, "no tests to run")
}

// asFile gives a block the package clause and the imports that it leaves out.
func asFile(block string) string {
	if strings.HasPrefix(block, "package ") {
		return block
	}
	header := "package docs\n"
	for _, path := range []string{"context", "net/http", "net/http/httptest", "os", "sync", "testing", "time", module + "/suite"} {
		if regexp.MustCompile(`\b` + filepath.Base(path) + `\.[A-Z]`).MatchString(block) {
			header += fmt.Sprintf("import %q\n", path)
		}
	}
	return header + block
}

func TestLinksInDocs(t *testing.T) {
	t.Parallel()
	link := regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`.*?`")
	for _, page := range pages(t) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), m[1]))
			assert.NoError(t, err, page)
		}
	}
}

func write(t *testing.T, file, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
}
