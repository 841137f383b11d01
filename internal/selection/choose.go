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
	if s.shard.count > 0 && !suite.Nested && len(chosen) > 0 {
		chosen = s.shard.share(chosen, s.firstShare(chosen[0], suite))
	}
	if s.Shuffled {
		shuffle(chosen, suite.Methods, s.Seed)
	}
	return chosen
}

// firstShare returns the share of the first chosen method. It differs from
// suite to suite, so that small ones spread out. And it is the same as without
// -run, so that a job which reruns one of its failures does not pass it over.
func (s Settings) firstShare(first int, suite Suite) uint64 {
	entry, _, _ := strings.Cut(suite.Test, "/") // the rest may differ between jobs
	share := hash(entry+"/"+suite.Type) % s.shard.count
	unskipped := predict("", s.skip, suite.Test)
	for _, name := range suite.Methods[:first] {
		if !s.filtersOut(name) && unskipped(name) {
			share++
		}
	}
	return share
}
