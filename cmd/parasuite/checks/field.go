package checks

import (
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A field is a field of one test's instance, or all of them if v is nil.
type field struct {
	test *test
	v    *types.Var
}

type fieldSet map[field]bool

func (set fieldSet) has(t *test, v *types.Var) bool { return set[field{t, v}] || set[field{t, nil}] }

// setFields returns the fields that r may set, at any time.
func setFields(r *run) fieldSet {
	set := fieldSet{}
	for _, s := range r.steps {
		sets := s.Op == model.Write || s.Op == model.Update || s.Op == model.Borrow
		if s.Op == model.Escape || sets && s.On == model.OnField {
			set[field{s.target, s.Var}] = true
		}
	}
	return set
}
