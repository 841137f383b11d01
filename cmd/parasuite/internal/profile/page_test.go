package profile

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

const hostile = `</span><img/src=x/onerror=document.title='run'>"'&amp;{{.}}é`

// manyTests returns the profile of a test with so many subtests of 1 ms. The
// first has a hostile name and output, and fails.
func manyTests(n int) *report {
	at := func(ms int) time.Time { return time.UnixMilli(int64(1000 + ms)) }
	parent := &gotest.Test{Name: "TestMany", Result: gotest.Fail, Start: at(0), End: at(n)}
	for i := range n {
		parent.Children = append(parent.Children,
			&gotest.Test{Name: fmt.Sprint("TestMany/row_", i), Parent: parent, Result: gotest.Pass, Start: at(i), End: at(i + 1)})
	}
	first := parent.Children[0]
	first.Name, first.Result, first.Output = "TestMany/"+hostile, gotest.Fail, "\x1b[2J</pre>"+hostile
	run := &gotest.Run{Start: at(0), End: at(n), Tests: append([]*gotest.Test{parent}, parent.Children...)}
	return &report{Packages: []*pkg{newPkg(recording{target{ImportPath: "example.com/m"}, run, nil}, machine{2, 2})}}
}

func TestNamesAndOutputStayText(t *testing.T) {
	var text strings.Builder
	r := manyTests(2)
	page, err := r.page()
	check(t, err)
	check(t, r.print(&text))
	if strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
		t.Errorf("the page does not escape %s", hostile)
	}
	if want := "  FAIL TestMany/" + hostile + "\n    \\x1b[2J</pre>" + hostile + "\n"; !strings.HasSuffix(text.String(), want) {
		t.Errorf("got:\n%swant it to end with:\n%s", &text, want)
	}
}

func TestManySubtestsMakeOneBar(t *testing.T) {
	if bars := manyTests(3000).Packages[0].Rows()[0].Bars; len(bars) != 1 || bars[0].Width != 100 {
		t.Errorf("got %v", bars)
	}
}

// BenchmarkReport measures the findings and the page for 10,000 tests.
func BenchmarkReport(b *testing.B) {
	for b.Loop() {
		page, err := manyTests(10_000).page()
		check(b, err)
		b.ReportMetric(float64(len(page)), "B/page")
	}
}
