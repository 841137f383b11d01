package testkit

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
)

// exportsVar names the file that holds the result of [exports].
const exportsVar = "PARASUITE_TEST_EXPORTS"

// exports has a line "path=file" for each compiled package that most tests need.
var exports = sync.OnceValues(func() (string, error) {
	return Go("list", "-export", "-deps", "-f={{.ImportPath}}={{.Export}}", "./suite", "github.com/stretchr/testify/suite", "net/http/httptest", "database/sql")
})

// Env returns the variables, as "key=value", that make the command and the go
// tools quick in a process that t starts. It downloads what the library requires.
// With [CI], the command still reads all source, as it does for users.
func Env(t testing.TB) []string {
	t.Helper()
	table, err := exports()
	check(t, err)
	if CI {
		return nil
	}
	name := filepath.Join(t.TempDir(), "exports")
	check(t, os.WriteFile(name, []byte(table), 0o600))
	return []string{exportsVar + "=" + name, "GOGC=800"}
}

// ReadEnv is for a test binary that is about to act as the command. Under [Env],
// it has package load use the compiled standard library in place of its source.
func ReadEnv() {
	if name := os.Getenv(exportsVar); name != "" {
		table, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		useExports(string(table))
	}
}

// UseExports does what [ReadEnv] does, for tests that load packages in their own
// process. They must not run in parallel with its call.
func UseExports(t testing.TB) {
	t.Helper()
	table, err := exports()
	check(t, err)
	useExports(table)
}

func useExports(table string) {
	files := map[string]string{}
	for line := range strings.SplitSeq(table, "\n") {
		path, file, _ := strings.Cut(line, "=")
		files[path] = file
	}
	load.ExportData = func(path string) (_ io.ReadCloser, err error) {
		file := files[path]
		if file == "" {
			if file, err = Go("list", "-export", "-f={{.Export}}", path); err != nil {
				return nil, err
			}
		}
		return os.Open(file)
	}
}
