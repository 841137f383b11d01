package vet_test

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
)

// prelude starts each example of the page. Its version suits that of loopvar.
const prelude = `//go:build go1.21

package order

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

var _, _, _, _, _ = context.Background, log.Fatal, http.Head, httptest.NewServer, time.Minute

`

var (
	commonCode = regexp.MustCompile("```go\n((?s).*?)```")
	examples   = regexp.MustCompile("### (\\w+)\n(?s:.*?)```diff\n((?s).*?)```\\s+> (.*)")
)

// side returns the code of a diff without the lines that start with the other side's sign.
func side(diff string, other byte) string {
	var code strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != other {
			code.WriteString(line[1:])
		}
	}
	return code.String()
}

// findings is the output of -json, by package and check.
type findings map[string]map[string][]struct{ Message string }

func readFromCheckout(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(testkit.Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// TestDocs compiles the page's examples. The old side of each must get the message
// that the page quotes and no other, and the new side none.
func TestDocs(t *testing.T) {
	t.Parallel()
	page := readFromCheckout(t, "docs/vet.md")
	common := prelude + commonCode.FindStringSubmatch(page)[1]
	m, want := newModule(t, nil), findings{}
	for _, match := range examples.FindAllStringSubmatch(page, -1) {
		check, bad, good, message := match[1], side(match[2], '+'), side(match[2], '-'), match[3]
		m.write(check+"/bad/order_test.go", common+bad)
		m.write(check+"/good/order_test.go", common+good)
		want["example.com/m/"+check+"/bad"] = map[string][]struct{ Message string }{check: {{message}}}
	}
	if n, blocks := len(checks.All()), strings.Count(page, "```diff"); len(want) != n || blocks != n {
		t.Errorf("the page has %d diffs, and examples for %d of %d checks", blocks, len(want), n)
	}

	r, got := m.vet("-json", "./..."), findings{}
	r.want(1, "")
	m.must(json.Unmarshal([]byte(r.stdout), &got))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

// TestLintersPage ties the page's exclusion to the script that gives it to the real linter.
func TestLintersPage(t *testing.T) {
	exclusion := regexp.MustCompile("```yaml\n((?s).*?)```").FindStringSubmatch(readFromCheckout(t, "docs/linters.md"))[1]
	if !strings.Contains(readFromCheckout(t, "cmd/parasuite/testdata/testifylint_table.txtar"), exclusion) {
		t.Errorf("the script lacks the page's exclusion:\n%s", exclusion)
	}
}
