package model

import (
	"cmp"
	"go/types"
	"slices"
)

// A summary is the accesses to fields that matter outside of a walk.
type summary struct {
	reads   []access // the first of each class that may see a value from before the walk
	writes  []access // the last of each class, in order
	subtest *Event   // the start of one of its subtests, if it has any
}

// An access is an event on a field, and its place in the walk that is summarised.
type access struct {
	*Event
	block *Block
}

// A class is accesses of which one can stand for all.
type class struct {
	field     *types.Var
	inSubtest bool
	sure      bool
}

// isSure reports whether a replaces the field's value whenever k runs.
func (k *walk) isSure(a access) bool { return a.Op == Write && a.block == k.block }

func (w *walker) summarize(k *walk) *summary {
	if k.summary == nil {
		s := summarizer{walker: w, walk: k, read: map[class]bool{}, settled: map[fieldIn]bool{}}
		for i := k.from; i < k.to; {
			i += s.take(w.events[i])
		}
		k.summary = &summary{s.reads, s.lastWrites(), s.subtest}
	}
	return k.summary
}

type summarizer struct {
	walker *walker
	walk   *walk
	summary
	read    map[class]bool
	settled map[fieldIn]bool // the field has been written in the block
}

type fieldIn struct {
	field *types.Var
	block *Block
}

// take adds e, or the whole of the walk that it begins, and returns how many
// events that is.
func (s *summarizer) take(e *Event) int {
	if inner := e.Scope.walk; e.Op == Enter && inner != nil {
		s.takeWalk(inner)
		return 1 + inner.to - inner.from
	}
	if e.Op == Enter && e.Scope.Kind == Subtest {
		s.subtest = e
	}
	if e.ReadsField() {
		s.addRead(access{e, e.Block})
	}
	if e.WritesField() {
		s.addWrite(access{e, e.Block})
	}
	return 1
}

func (s *summarizer) takeWalk(inner *walk) {
	for _, a := range s.walker.summarize(inner).reads {
		s.addRead(access{a.Event, inner.block})
	}
	for _, a := range inner.summary.writes {
		s.addWrite(a)
	}
	s.subtest = cmp.Or(s.subtest, inner.summary.subtest)
}

func (s *summarizer) classOf(a access) class {
	return class{a.Var, a.Scope.Instance != s.walk.scope.Instance, s.walk.isSure(a)}
}

func (s *summarizer) addRead(a access) {
	for b := a.block; b != s.walk.block.Parent; b = b.Parent {
		if s.settled[fieldIn{a.Var, b}] {
			return
		}
	}
	if c := s.classOf(a); !s.read[c] {
		s.read[c], s.reads = true, append(s.reads, a)
	}
}

func (s *summarizer) addWrite(a access) {
	if s.writes = append(s.writes, a); a.Op == Write {
		s.settled[fieldIn{a.Var, a.block}] = true
	}
}

func (s *summarizer) lastWrites() (last []access) {
	seen := map[class]bool{}
	for _, a := range slices.Backward(s.writes) {
		if c := s.classOf(a); !seen[c] {
			seen[c], last = true, append(last, a)
		}
	}
	slices.Reverse(last)
	return last
}
