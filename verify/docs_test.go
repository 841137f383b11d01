package verify

import (
	"cmp"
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
	for _, m := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
		blocks = append(blocks, m[1])
	}
	return blocks
}

func pages(t *testing.T) []string {
	dependOnCheckout(t)
	docs, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, docs)
	return append(docs, "../README.md", "../CHANGELOG.md")
}

// The command's own tests run the code on its pages, which is wrong on purpose.
var commandPages = map[string]bool{"vet.md": true, "migrate.md": true, "migrate-parallel.md": true}

// TestCodeInDocs runs the Go blocks of each page as the files of one package, but
// for those that are a package of their own.
func TestCodeInDocs(t *testing.T) {
	t.Parallel()
	dir, packages := newWorkspace(t), map[string]bool{}
	for _, page := range pages(t) {
		blocks := goBlocks(t, page)
		if commandPages[filepath.Base(page)] {
			continue
		}
		for i, block := range blocks {
			pkg := filepath.Base(page)
			if strings.HasPrefix(block, "package ") {
				pkg += fmt.Sprint(i)
			}
			packages[pkg] = true
			write(t, filepath.Join(dir, pkg, fmt.Sprintf("block%d_test.go", i)), asFile(block))
		}
	}
	write(t, filepath.Join(dir, "go.sum"), read(t, "../examples/go.sum")) // for what package mock imports
	output := child.Must(t, dir, "go", "test", "-vet=all", "-bench=.", "-benchtime=1x", "./...")
	assert.Equal(t, len(packages), strings.Count(output, "ok  "), output)
	assert.NotContains(t, output, "no tests to run")
}

var importsInDocs = []string{
	"context", "crypto/sha256", "crypto/sha512", "fmt", "hash", "log/slog", "net/http", "net/http/httptest", "os", "sync", "testing", "time",
	"github.com/stretchr/testify/mock", "go.uber.org/goleak", module + "/suite",
}

// asFile gives a block the package clause and the imports that it leaves out.
func asFile(block string) string {
	if strings.HasPrefix(block, "package ") {
		return block
	}
	header := "package docs\n"
	for _, path := range importsInDocs {
		if regexp.MustCompile(`\b` + filepath.Base(path) + `\.[A-Z]`).MatchString(block) {
			header += fmt.Sprintf("import %q\n", path)
		}
	}
	return header + block
}

var (
	link    = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	code    = regexp.MustCompile("(?s)```.*?```|`.*?`")
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
)

func TestLinksInDocs(t *testing.T) {
	t.Parallel()
	for _, page := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page)))
			if _, err := os.Stat(target); assert.NoError(t, err, page) && m[2] != "" {
				assert.Contains(t, anchors(read(t, target)), m[2], page)
			}
		}
	}
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(text string) (names []string) {
	for _, m := range heading.FindAllStringSubmatch(text, -1) {
		name := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(m[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestArchitectureNamesEveryPackage(t *testing.T) {
	t.Parallel()
	dependOnCheckout(t)
	library, command, _ := strings.Cut(read(t, "../docs/architecture.md"), "## The command")
	for dir, section := range map[string]string{"../internal": library, "../cmd/parasuite/internal": command} {
		packages, err := os.ReadDir(dir)
		require.NoError(t, err)
		for _, p := range packages {
			named := regexp.MustCompile("`(internal/)?" + p.Name() + "`").MatchString(section)
			assert.True(t, named, "docs/architecture.md does not name %s/%s", dir, p.Name())
		}
	}
}

func TestVetFlagInDocsChecksFormats(t *testing.T) {
	t.Parallel()
	dir := newWorkspace(t)
	write(t, filepath.Join(dir, "a_test.go"), asFile(`func f(s *suite.Basic) { s.Logf("%d", "x"); s.Skipf("%d"); s.Fatalf("", 1) }`))
	flag := regexp.MustCompile(`-printf\.funcs=\S+`).FindString(read(t, "../docs/linters.md"))
	child.Must(t, dir, "go", "vet")
	assert.Equal(t, 3, strings.Count(child.Run(t, dir, "go", "vet", flag).Output, "a_test.go:"))
}

func TestCureInDocsFollowsTheCompilersMessage(t *testing.T) {
	t.Parallel()
	dir := newWorkspace(t)
	write(t, filepath.Join(dir, "a_test.go"), asFile(`type (
		A struct{ suite.Suite[A, int] }
		B struct{ suite.Suite[B, int] }
		S struct{ A; B }
	)
	func TestS(t *testing.T) { suite.Run(t, new(S)) }`))
	message := regexp.MustCompile(`ambiguous selector \S*\bshares`).FindString(child.Run(t, dir, "go", "vet").Output)
	require.NotEmpty(t, message)
	assert.Contains(t, read(t, "../docs/sharing.md"), "ambiguous selector shares")
}
