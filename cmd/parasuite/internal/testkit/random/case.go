// Package random generates testify suites that print the values they see, and
// shrinks them. It shares no code with the command that it helps to test.
package random

import (
	"fmt"
	"go/format"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Case is a file with one test function, which runs some suites. Each line
// that they print starts with "saw".
type Case struct {
	root *node
	cuts map[*node]Cut
}

// A node is source text with lists of other nodes inside.
type node struct {
	parts  []part
	uses   rights
	name   string // it declares this, and is left out unless other code names that
	calls  *node  // it goes when that goes
	fixed  bool   // other code does not compile without it
	scoped bool   // its statements cannot stand in its place
}

type part struct {
	text   string
	nested []*node
}

func text(format string, args ...any) *node {
	return &node{parts: []part{{text: fmt.Sprintf(format, args...)}}, scoped: true}
}

func (n *node) write(text string) *node {
	n.parts = append(n.parts, part{text: text})
	return n
}

func (n *node) nest(list ...*node) *node {
	n.parts = append(n.parts, part{nested: list})
	return n
}

func (n *node) named(name string) *node {
	n.name = name
	return n
}

func (n *node) keep() *node {
	n.fixed = true
	return n
}

func (n *node) String() string { return Case{}.text(n) }

func (c Case) text(n *node) string {
	var b strings.Builder
	for _, p := range n.parts {
		if !c.cuts[n].unwrap {
			b.WriteString(p.text)
		}
		for _, child := range p.nested {
			if c.has(child) {
				b.WriteString(strings.TrimRight(c.text(child), "\n") + "\n")
			}
		}
	}
	return b.String()
}

func (c Case) has(n *node) bool {
	return (c.cuts[n].node == nil || c.cuts[n].unwrap) && (n.calls == nil || c.has(n.calls))
}

// children returns the nodes directly inside parents that have not been cut.
func (c Case) children(parents ...*node) (all []*node) {
	for _, n := range parents {
		for _, p := range n.parts {
			all = append(all, p.nested...)
		}
	}
	return slices.DeleteFunc(all, func(n *node) bool { return !c.has(n) })
}

// A Cut takes a hook, a test or a statement out of a case. Or it unwraps the
// statement, leaving those inside it.
type Cut struct {
	node   *node
	unwrap bool
}

// Cuts returns the ways to make c smaller. Any of them may be made together.
func (c Case) Cuts() (methods, statements []Cut) {
	c = c.pruned()
	top := c.children(c.root)
	for _, n := range top {
		methods = append(methods, c.cutsOf(n)...)
	}
	for level := c.children(top...); len(level) > 0; level = c.children(level...) {
		for _, n := range level {
			statements = append(statements, c.cutsOf(n)...)
		}
	}
	return methods, statements
}

func (c Case) cutsOf(n *node) []Cut {
	switch {
	case n.fixed || n.name != "":
		return nil
	case n.scoped || c.cuts[n].unwrap || len(c.children(n)) == 0:
		return []Cut{{n, false}}
	}
	return []Cut{{n, true}, {n, false}}
}

// With returns c after cuts.
func (c Case) With(cuts ...Cut) Case {
	next := Case{c.root, map[*node]Cut{}}
	maps.Copy(next.cuts, c.cuts)
	for _, cut := range cuts {
		next.cuts[cut.node] = cut
	}
	return next
}

// word includes the dot after a name, by which the use of a package is known.
var word = regexp.MustCompile(`[\w§]+\.?`)

// pruned returns c without the declarations that nothing uses.
func (c Case) pruned() Case {
	uses := countWords(c.text(c.root))
	var unused []Cut
	top := c.children(c.root)
	for _, n := range append(top, c.children(top...)...) {
		if n.name != "" && uses[n.name] == countWords(c.text(n))[n.name] {
			unused = append(unused, Cut{node: n})
		}
	}
	if len(unused) == 0 {
		return c
	}
	return c.With(unused...).pruned()
}

func countWords(text string) map[string]int {
	counts := map[string]int{}
	for _, w := range word.FindAllString(text, -1) {
		if name, ok := strings.CutSuffix(w, "."); ok {
			counts[name]++
		}
		counts[w]++
	}
	return counts
}

// Source returns the file, whose test function is TestCase<id>. Files with
// different ids can share a package.
func (c Case) Source(id int) ([]byte, error) {
	return format.Source([]byte(strings.ReplaceAll(c.pruned().text(c.root), "§", strconv.Itoa(id))))
}
