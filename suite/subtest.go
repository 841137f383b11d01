package suite

import "github.com/parasuite/parasuite/internal/shape"

// A body is a test method or a callback. It is called with a part of the instance.
type body interface{ Test(part any) }

// A typedBody is a body that can tell which arguments it takes.
type typedBody interface {
	body
	Takes(part any) bool
}

func (s *scope) child(b body, part shape.Part) *scope {
	return &scope{run: s.run, parent: s, body: b, part: part}
}

// childLike returns a subtest in which b gets the counterpart of pointer. If
// there is none, it fails the test and returns nil.
func (s *scope) childLike(pointer any, b typedBody) *scope {
	if !s.hasSubtests() {
		return nil
	}
	part, ok := s.run.layout.Find(s.instance, pointer)
	if !ok && !b.Takes(s.instance) {
		s.level.Errorf("Subtest was given a %T: pass a pointer to %s or to one of its bases", pointer, s.run.layout.Name())
		return nil
	}
	return s.child(b, part)
}

// childFor returns a subtest that calls fn, which was given to the Basic that is
// the part from. If fn has the wrong type, it fails the test and returns nil.
func (s *scope) childFor(fn any, from shape.Part) *scope {
	if !s.hasSubtests() {
		return nil
	}
	b, part, ok := s.run.layout.Callback(fn, from)
	if !ok {
		s.level.Errorf("Run was given a %T, but a subtest has an instance of its own: write s.Run(name, func(s *%s) {...})", fn, s.run.layout.Name())
		return nil
	}
	return s.child(b, part)
}

// hasSubtests fails the test if s cannot have any.
func (s *scope) hasSubtests() bool {
	if s.isBorrowed() {
		s.level.Errorf("a value that was bound with SetT has no subtests: use t.Run, or pass the value to suite.Run")
	}
	return !s.isBorrowed()
}
