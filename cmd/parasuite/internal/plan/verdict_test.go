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
	// want is "moves", followed by " with Inherit" and " with G{a, b}" if they
	// apply; or else "left: " and a part of the reason.
	want string
	code string
}

// checkMoves plans the first family of each case. A case that does not call
// suite.Run gets an entry function for its suite S.
func checkMoves(t *testing.T, cases []moveCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if !strings.Contains(c.code, "suite.Run(") {
				c.code += "\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }"
			}
			families, err := plan.Decide(source.Testify(t, c.code), false)
			if err != nil {
				t.Fatal(err)
			}
			got := moveVerdict(families[0])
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
	for _, field := range f.Shared {
		shared = append(shared, field.Var.Name())
	}
	if len(shared) > 0 {
		verdict += " with G{" + strings.Join(shared, ", ") + "}"
	}
	return verdict
}
