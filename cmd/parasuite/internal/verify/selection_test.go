package verify

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

func TestSelection(t *testing.T) {
	a, b := &gotest.Test{Name: "A"}, &gotest.Test{Name: "B"}
	x := &gotest.Test{Name: "A/x", Parent: a}
	few := &gotest.Run{Tests: []*gotest.Test{a, x, {Name: "A/x/row", Parent: x}, {Name: "A/y.z", Parent: a}, b, {Name: "B/x", Parent: b}}}
	many := &gotest.Run{Tests: []*gotest.Test{a}}
	var half []string
	for i := range 2300 {
		many.Tests = append(many.Tests, &gotest.Test{Name: fmt.Sprintf("Test%060d", i)})
		if i%2 == 0 {
			half = append(half, many.Tests[i+1].Name)
		}
	}
	for _, tc := range []struct {
		selection
		flags, want string
	}{
		{selection{few, nil, nil}, "-short", "-short"},
		{selection{few, []string{"A"}, nil}, "-skip=Slow", "-skip=^(B)$|Slow"},
		{selection{few, []string{"A/x"}, nil}, "", `-skip=^(B)$|^A$/^(y\.z)$`},
		{selection{few, nil, []string{"B/x", "A"}}, "", "-skip=^(A)$|^B$/^(x)$"},
		{selection{many, []string{"A"}, nil}, "", "-run=^(A)$"},
		{selection{many, []string{"A"}, nil}, "-run=A|Test", "-run=A|Test"},
		{selection{many, half, []string{"A"}}, "", "-skip=^(A)$"},
	} {
		if got := strings.Join(tc.apply(strings.Fields(tc.flags)), " "); got != tc.want {
			t.Errorf("got %.100s, want %s", got, tc.want)
		}
	}
}
