package selection

import (
	"strings"

	"github.com/parasuite/parasuite/internal/flags"
)

// A Suite describes one call of Run.
type Suite struct {
	Test    string   // the name of the test that it runs on
	Type    string   // the name of its type
	Methods []string // in name order
	Nested  bool     // it is run by a test of another suite
	Second  bool     // it is not the first on its test, so Go may number its methods' names
}

// A Choice is the methods of a suite that are to run.
type Choice struct {
	Chosen  []int    // indexes into Suite.Methods, in the order in which to give them to t.Run
	Refused []string // those that only -run or -skip leave out, which t.Run would refuse
	LeftOut []Omission
}

// An Omission is the methods that a filter or a shard has left out.
type Omission struct {
	By    string // the flag or variable
	Count int
}

// Choose applies -run, -skip and the filters.
func (s Settings) Choose(suite Suite) Choice {
	selects := everything
	if !suite.Second {
		selects = predict(s.run, s.skip, suite.Test)
	}
	c := Choice{Chosen: make([]int, 0, len(suite.Methods))}
	for i, name := range suite.Methods {
		if selects(name) {
			c.Chosen = append(c.Chosen, i)
		} else if suite.Nested || s.keeps(name) && !s.drops(name) {
			c.Refused = append(c.Refused, name)
		}
	}
	if !suite.Nested {
		c.keep(keepSource, func(i int) bool { return s.keeps(suite.Methods[i]) })
		c.keep(dropSource, func(i int) bool { return !s.drops(suite.Methods[i]) })
	}
	return c
}

func (s Settings) keeps(name string) bool { return s.keep == nil || s.keep.MatchString(name) }
func (s Settings) drops(name string) bool { return s.drop != nil && s.drop.MatchString(name) }

// keep leaves out the chosen methods that a source does not want.
func (c *Choice) keep(source flags.Source, wanted func(i int) bool) {
	kept := c.Chosen[:0]
	for _, i := range c.Chosen {
		if wanted(i) {
			kept = append(kept, i)
		}
	}
	if n := len(c.Chosen) - len(kept); n > 0 {
		c.LeftOut = append(c.LeftOut, Omission{source.String(), n})
	}
	c.Chosen = kept
}

// Arrange applies the shard and the order. The methods of an ordered suite stay
// together, and in name order.
func (s Settings) Arrange(c *Choice, suite Suite, ordered bool) {
	if s.shard.count > 0 && !suite.Nested {
		// The first share differs from suite to suite, so that small ones spread out.
		// The rest of the test's name may differ between jobs.
		entry, _, _ := strings.Cut(suite.Test, "/")
		first := hash(entry+"/"+suite.Type) % s.shard.count
		c.keep(shardSource, func(i int) bool {
			if ordered {
				i = 0
			}
			return s.shard.has(first + uint64(i))
		})
	}
	if s.Shuffled && !ordered {
		shuffle(c.Chosen, suite.Methods, s.Seed)
	}
}
