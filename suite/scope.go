package suite

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/lifecycle"
	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/stack"
)

// A scope ties one instance to its level, for which it is the
// [lifecycle.Script]. It holds by value what a test would otherwise allocate.
type scope struct {
	level    lifecycle.Level
	run      *run   // nil if the value is borrowed
	parent   *scope // nil for the suite itself
	instance any    // a pointer to the suite's struct
	body     body   // nil for the suite, and for a method with the wrong signature
	part     shape.Part
	row      *row      // nil unless it is a row of a table
	isTable  bool      // its body lists rows
	listed   bool      // it has done so
	started  time.Time // of a test, if its suite has HandleStats

	handle   handle
	asserts  assert.Assertions
	requires require.Assertions
}

// A handle has the fields of every Suite[T, G]. No type that a scope leads to
// may be generic: each package with a suite would compile its methods again.
type handle struct {
	*assert.Assertions
	testingT
	scope *scope
	owner shape.Part
}

// Begin gives a test or subtest its instance.
func (s *scope) Begin(t *testing.T) {
	r, original := s.run, s.run.original
	if r.options.Inherit || s.isTable {
		original = s.parent.instance
	}
	s.bind(t, r.layout.Copy(original))
	if r.stats != nil && s.parent.parent == nil && s.level.Method() != "" {
		s.started = time.Now()
	}
	if s.body == nil {
		s.level.Fatalf("%[1]s.%[2]s has parameters or results: write func (s *%[1]s) %[2]s(), which may return a suite.Table, or rename it if it is no test",
			r.layout.Name(), s.level.Method())
	}
}

// Rebind moves the instance to the T of its bubble.
func (s *scope) Rebind(t *testing.T) { s.bind(t, s.instance) }

func (s *scope) bind(t *testing.T, instance any) {
	s.instance = instance
	s.use(t)
	shape.Bind[handle, Basic](s.run.layout, instance, s)
}

// use points the assertions and the methods of testing.T at t.
func (s *scope) use(t *testing.T) {
	h := s.level.Handle(t)
	s.asserts, s.requires = *assert.New(h), *require.New(h)
	s.handle = handle{Assertions: &s.asserts, testingT: h, scope: s}
	if t.Name() == "" {
		s.handle.testingT = zeroT{h, &s.level}
	}
}

func (s *scope) Assert() *assert.Assertions   { return &s.asserts }
func (s *scope) Require() *require.Assertions { return &s.requires }

func (s *scope) Basic(self shape.Part) Basic {
	return Basic{Assertions: s.asserts, testingT: s.handle.testingT, scope: s, self: self}
}

func (s *scope) Handle(owner shape.Part) *handle {
	if owner == s.handle.owner {
		return &s.handle
	}
	h := s.handle
	h.owner = owner
	return &h
}

// Record gives a test's result to HandleStats. A table has one only if it has ended
// before it came to its rows.
func (s *scope) Record() {
	if s.started.IsZero() || s.listed {
		return
	}
	name, node := s.level.Method(), s.level.Node()
	if s.row != nil {
		name += "/" + s.row.name
	}
	s.run.stats.record(name, node.T, s.started.Add(node.State().Waited))
}

// End lets go of a test's instance, which would otherwise live for as long as the
// parent of a parallel test does. A test that has failed keeps it, since abandoned
// code may still use it.
func (s *scope) End() {
	if s.parent == nil {
		if !s.isBorrowed() {
			s.run.end()
		}
		return
	}
	if !s.level.Node().T.Failed() {
		s.instance, s.body = nil, nil
	}
}

// Line returns where the body is declared or, failing that, the call of Run.
func (s *scope) Line() stack.Line {
	switch {
	case s.isBorrowed():
		return stack.Line{}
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
	return fmt.Sprintf("\nhint: zero here, but set on a parent: %s. Each test and subtest has its own instance: %s",
		strings.Join(unset, ", "), s.waysToShare())
}

func (s *scope) waysToShare() string {
	switch {
	case len(s.run.layout.Unset(s.instance, []any{s.run.root.instance})) == 0: // a test has set them
		return "make each case a whole test, with func (*" + s.run.layout.Name() + ") " + s.level.Method() +
			"() suite.Table { return suite.Rows(cases, fn) }, or set the field in SetupSubTest"
	case s.run.layout.HasSuite():
		return "share through G(), read from Parent(), or set Options.Inherit"
	}
	return "set Options.Inherit, or embed Suite[T, G] and share through G()"
}
