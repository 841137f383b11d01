//go:build ci

package verify

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	modulepkg "golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

const version = "v0.1.0"

// A newcomer has an empty module and an empty module cache. Other modules come
// from this machine's cache, so nothing is asked of the network.
type newcomer struct {
	*testing.T
	dir string
	env []string
}

func newNewcomer(t *testing.T, proxy string, env ...string) newcomer {
	child.Must(t, "..", "go", "mod", "tidy", "-diff") // downloads all that tidying needs
	cache := strings.TrimSpace(child.Must(t, ".", "go", "env", "GOMODCACHE"))
	n := newcomer{t, t.TempDir(), append(env, "GOPROXY="+proxy+"file://"+filepath.ToSlash(cache)+"/cache/download",
		"GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "GOSUMDB=off")}
	n.run("go", "mod", "init", "newcomer")
	return n
}

func (n newcomer) run(words ...string) string {
	return child.Must(n, n.dir, append(n.env[:len(n.env):len(n.env)], words...)...)
}

func (n newcomer) followReadme() {
	n.run("go", "get", module+"/suite")
	write(n.T, filepath.Join(n.dir, "first_test.go"), goBlocks(n.T, "../README.md")[0])
	assert.Contains(n, n.run("go", "test", "-v"), "--- PASS: TestPageSuite/TestEscapes")

	n.run("go", "mod", "tidy")
	for edge := range strings.Lines(n.run("go", "mod", "graph")) {
		if from, to, _ := strings.Cut(edge, " "); (from == "newcomer" || strings.HasPrefix(from, module)) && !strings.HasPrefix(to, "go@") {
			assert.Regexp(n, `^(`+module+`|github.com/stretchr/testify|gopkg.in/yaml.v3|github.com/davecgh/go-spew|github.com/pmezard/go-difflib)@`, to)
		}
	}
}

func TestInstallFromZip(t *testing.T) {
	t.Parallel()
	var archive bytes.Buffer
	require.NoError(t, zip.CreateFromDir(&archive, modulepkg.Version{Path: module, Version: version}, snapshot(t)))
	goMod, err := os.ReadFile("../go.mod")
	require.NoError(t, err)
	proxy := t.TempDir()
	for name, text := range map[string]string{
		"list": version, version + ".info": `{"Version":"` + version + `"}`, version + ".mod": string(goMod), version + ".zip": archive.String(),
	} {
		write(t, filepath.Join(proxy, module, "@v", name), text)
	}
	newNewcomer(t, "file://"+filepath.ToSlash(proxy)+",").followReadme()
}

// TestInstallFromGit installs a release from a repository whose main branch has moved on.
// The command is a nested module, so without its own tag it would come from that branch.
func TestInstallFromGit(t *testing.T) {
	t.Parallel()
	repo, bin := snapshot(t), t.TempDir()
	git := func(args ...string) {
		child.Must(t, repo, append([]string{"git", "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	}
	git("init")
	git("add", ".")
	git("commit", "--no-gpg-sign", "-m", "Release")
	git("tag", "--no-sign", version)
	git("tag", "--no-sign", "cmd/parasuite/"+version)
	git("commit", "--no-gpg-sign", "--allow-empty", "-m", "Move on")

	n := newNewcomer(t, "", "GOPRIVATE="+module, "GOBIN="+bin, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(repo)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	n.followReadme()
	assert.Equal(t, module+" "+version+"\n", n.run("go", "list", "-m", module))

	child.Must(t, "../cmd/parasuite", "go", "mod", "download")
	n.run("go", "install", module+"/cmd/parasuite@latest")
	assert.Equal(t, "parasuite "+version+"\n", n.run(filepath.Join(bin, "parasuite"), "version"))
	assert.Empty(t, n.run(filepath.Join(bin, "parasuite"), "vet", "./..."))
}

// snapshot copies the checkout, without its hidden files.
func snapshot(t *testing.T) string {
	dependOnCheckout(t)
	dir := t.TempDir()
	entries, err := os.ReadDir("..")
	require.NoError(t, err)
	for _, e := range entries {
		from, to := filepath.Join("..", e.Name()), filepath.Join(dir, e.Name())
		switch {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir():
			require.NoError(t, os.CopyFS(to, os.DirFS(from)))
		default:
			text, err := os.ReadFile(from)
			require.NoError(t, err)
			write(t, to, string(text))
		}
	}
	return dir
}
