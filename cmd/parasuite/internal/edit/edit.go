// Package edit changes Go source as text, so that comments and layout stay as
// they are. What it returns is not formatted.
package edit

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Replace returns the edit that puts text in place of the source from pos to end.
func Replace(pos, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)}
}

// Insert returns the edit that puts text at pos.
func Insert(pos token.Pos, text string) analysis.TextEdit { return Replace(pos, pos, text) }

// A Set is the edits to one file. An edit that is added twice is made once, and
// insertions at one place keep the order in which they were added. The zero
// Set is empty.
type Set struct {
	list []change
	has  map[change]bool
}

// A change is an edit in a form that can be compared.
type change struct {
	pos, end token.Pos
	text     string
}

func changeOf(e analysis.TextEdit) change { return change{e.Pos, e.End, string(e.NewText)} }

// Len returns the number of edits.
func (s *Set) Len() int { return len(s.list) }

// Add adds edits, which must not [Set.Clash].
func (s *Set) Add(edits ...analysis.TextEdit) {
	if s.has == nil {
		s.has = map[change]bool{}
	}
	for _, e := range edits {
		if c := changeOf(e); !s.has[c] {
			s.list, s.has[c] = append(s.list, c), true
		}
	}
}

// Clash reports whether one of edits overlaps a different one in s.
func (s *Set) Clash(edits ...analysis.TextEdit) bool {
	return slices.ContainsFunc(edits, func(e analysis.TextEdit) bool {
		return !s.has[changeOf(e)] && slices.ContainsFunc(s.list, func(c change) bool { return c.pos < e.End && e.Pos < c.end })
	})
}

// SortInsertions orders the insertions at each place by their text, as other
// drivers of analyzers do when they merge fixes.
func (s *Set) SortInsertions() {
	slices.SortFunc(s.list, func(a, b change) int { return cmp.Compare(a.text, b.text) })
}

// Apply returns content, whose first byte is at start, with the edits made.
func (s *Set) Apply(start token.Pos, content []byte) (out []byte) {
	done := start
	for _, c := range s.sorted() {
		out = append(append(out, content[done-start:max(done, c.pos)-start]...), c.text...)
		done = max(done, c.end)
	}
	return append(out, content[done-start:]...)
}

// Origin returns the position that an offset in the result of [Set.Apply] comes
// from. For new text, that is where its edit begins.
func (s *Set) Origin(start token.Pos, offset int) token.Pos {
	pos := start + token.Pos(offset)
	for _, c := range s.sorted() {
		if pos < c.pos+token.Pos(len(c.text)) {
			return min(pos, c.pos)
		}
		pos += c.end - c.pos - token.Pos(len(c.text))
	}
	return pos
}

func (s *Set) sorted() []change {
	slices.SortStableFunc(s.list, func(a, b change) int { return cmp.Or(cmp.Compare(a.pos, b.pos), cmp.Compare(a.end, b.end)) })
	return s.list
}
