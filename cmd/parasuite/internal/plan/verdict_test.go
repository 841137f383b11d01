package plan_test

import (
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// A moveCase is a testify suite, and what becomes of it.
type moveCase struct {
	name string
	// want is "moves", followed by " with Inherit", " with a pointer" and
	// " with G{a, b}" if they apply; or else "left: " and a part of the reason.
	want string
	code string
}

// decide plans the first family of code. Code that does not call suite.Run gets
// an entry function for its suite S.
func decide(t *testing.T, code string) *plan.Family {
	t.Helper()
	if !strings.Contains(code, "suite.Run(") {
		code += "\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }"
	}
	families, err := plan.Decide(source.Testify(t, code), false)
	if err != nil {
		t.Fatal(err)
	}
	return families[0]
}

func checkMoves(t *testing.T, cases []moveCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := moveVerdict(decide(t, c.code))
			if part, left := strings.CutPrefix(c.want, "left: "); got != c.want && (!left || !strings.Contains(got, part)) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func moveVerdict(f *plan.Family) string {
	if f.Left != nil {
		return "left: " + f.Left.Text
	}
	verdict, shared := "moves", []string(nil)
	if f.Suites[len(f.Suites)-1].Inherit {
		verdict += " with Inherit"
	}
	for _, field := range f.InG() {
		shared = append(shared, field.Var.Name())
	}
	if len(shared) < len(f.Shared) {
		verdict += " with a pointer"
	}
	if len(shared) > 0 {
		verdict += " with G{" + strings.Join(shared, ", ") + "}"
	}
	return verdict
}
