package suite

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/lifecycle"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/stack"
)

// A scope ties one instance to its level, for which it is the
// [lifecycle.Script]. It holds by value what a test would otherwise allocate.
type scope struct {
	level    lifecycle.Level
	run      *run
	parent   *scope // nil for the suite itself
	instance any    // a pointer to the suite's struct
	body     body   // nil for the suite, and for a method with the wrong signature
	part     shape.Part

	handle   Suite[struct{}, struct{}] // spelt out, since Go 1.18 allows no alias in a recursive type
	asserts  assert.Assertions
	requires require.Assertions
}

// A handle stands for every Suite[T, G], which all have the same fields.
type handle = Suite[struct{}, struct{}]

// A body is a test method or a callback. It is called with a part of the instance.
type body interface{ call(part any) }

type callback[S any] func(S)

func (fn callback[S]) call(part any) { fn(part.(S)) }

func (s *scope) child(b body, part shape.Part) *scope {
	return &scope{run: s.run, parent: s, body: b, part: part}
}

// Begin gives a test or subtest its instance.
func (s *scope) Begin(t *testing.T) {
	r, original := s.run, s.run.original
	if r.options.Inherit {
		original = s.parent.instance
	}
	s.bind(t, r.layout.Copy(original))
	if r.stats != nil && s.parent.parent == nil && s.level.Method() != "" {
		r.stats.track(t, &s.level)
	}
	if s.body == nil {
		s.level.Fatalf("%[1]s.%[2]s has parameters or results: write func (s *%[1]s) %[2]s(), or rename it if it is no test",
			r.layout.Name(), s.level.Method())
	}
}

func (s *scope) bind(t *testing.T, instance any) {
	s.instance, s.asserts, s.requires = instance, *assert.New(report.Assertions{T: t}), *require.New(report.Assertions{T: t})
	s.handle = handle{Assertions: &s.asserts, testingT: t, scope: s}
	s.run.layout.Bind(instance, s.handleFor, &s.asserts, &s.requires)
}

func (s *scope) handleFor(owner shape.Part) *handle {
	if owner == s.handle.owner {
		return &s.handle
	}
	h := s.handle
	h.owner = owner
	return &h
}

// End lets go of a test's instance, which would otherwise live for as long as
// the parent of a parallel test does.
func (s *scope) End() {
	if s.parent == nil {
		s.run.end()
		return
	}
	s.instance, s.body = nil, nil
}

// Line returns where the body is declared or, failing that, the call of Run.
func (s *scope) Line() stack.Line {
	switch {
	case s.parent == nil:
		return s.run.caller.Line()
	case s.body == nil:
		return s.parent.Line()
	}
	return stack.PC(shape.Entry(s.body)).Line().Or(s.parent.Line())
}

// Hint names the fields that the user may have expected to come from a parent.
func (s *scope) Hint() string {
	if s.parent == nil || s.instance == nil {
		return ""
	}
	var ancestors []any
	for p := s.parent; p != nil; p = p.parent {
		ancestors = append(ancestors, p.instance)
	}
	unset := s.run.layout.Unset(s.instance, ancestors)
	if len(unset) == 0 {
		return ""
	}
	return fmt.Sprintf("\nhint: zero here, but set on a parent: %s. Each test and subtest has its own instance: "+
		"share through G(), read from Parent(), or set Options.Inherit", strings.Join(unset, ", "))
}
