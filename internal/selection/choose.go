package selection

import "strings"

// A Suite describes one call of Run.
type Suite struct {
	Test    string   // the name of the test that it runs on
	Type    string   // the name of its type
	Methods []string // in name order
	Nested  bool     // it is run by a test of another suite
	Second  bool     // it is not the first on its test, so Go may number its methods' names
}

// Choose returns the indexes of the methods to give to t.Run, in order. It
// also returns the names of those that only -run or -skip leave out, which
// t.Run would refuse.
func (s Settings) Choose(suite Suite) (chosen []int, refused []string) {
	selects := everything
	if !suite.Second {
		selects = predict(s.run, s.skip, suite.Test)
	}
	chosen = make([]int, 0, len(suite.Methods))
	for i, name := range suite.Methods {
		switch {
		case !suite.Nested && s.filtersOut(name):
		case selects(name):
			chosen = append(chosen, i)
		default:
			refused = append(refused, name)
		}
	}
	return s.arrange(chosen, suite), refused
}

func (s Settings) filtersOut(name string) bool {
	return s.keep != nil && !s.keep.MatchString(name) || s.drop != nil && s.drop.MatchString(name)
}

func (s Settings) arrange(chosen []int, suite Suite) []int {
	if s.shard.count > 0 && !suite.Nested {
		// The names of subtests may differ from one machine to the next.
		entry, _, _ := strings.Cut(suite.Test, "/")
		chosen = s.shard.share(chosen, entry+"/"+suite.Type)
	}
	if s.Shuffled {
		shuffle(chosen, suite.Methods, s.Seed)
	}
	return chosen
}
