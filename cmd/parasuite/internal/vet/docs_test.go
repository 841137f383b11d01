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
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parasuite/parasuite/suite"
)

var _, _, _, _ = context.Background, httptest.NewServer, synctest.Test, time.Minute

`

const codeBlock = "```go\n((?s).*?)```"

var examples = regexp.MustCompile(`### (\w+)\n(?s:.*?)Bad:\s+` + codeBlock + `\s+> (.*)\s+Good:\s+` + codeBlock)

// findings is the output of -json, by package and check.
type findings map[string]map[string][]struct{ Message string }

// TestDocs compiles the page's examples. Each bad one must get the message that
// the page quotes and no other, and each good one none.
func TestDocs(t *testing.T) {
	t.Parallel()
	content, err := os.ReadFile(testkit.Path("docs/vet.md"))
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(content), "\r\n", "\n")
	common := prelude + regexp.MustCompile(codeBlock).FindStringSubmatch(page)[1]
	m, want := newModule(t, nil), findings{}
	for _, match := range examples.FindAllStringSubmatch(page, -1) {
		check, bad, message, good := match[1], match[2], match[3], match[4]
		m.write(check+"/bad/order_test.go", common+bad)
		m.write(check+"/good/order_test.go", common+good)
		want["example.com/m/"+check+"/bad"] = map[string][]struct{ Message string }{check: {{message}}}
	}
	if n, blocks := len(checks.All()), strings.Count(page, "```go"); len(want) != n || blocks != 1+2*n {
		t.Errorf("the page has %d blocks of Go code and examples for %d of %d checks", blocks, len(want), n)
	}

	r, got := m.vet("-json", "./..."), findings{}
	r.want(1, "")
	m.must(json.Unmarshal([]byte(r.stdout), &got))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}
