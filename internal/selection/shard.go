package selection

import (
	"errors"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/internal/flags"
)

// A shard is share number index, from 1, of count. The zero shard is the whole.
type shard struct{ index, count uint64 }

func parseShard(value string) (shard, error) {
	i, n, _ := strings.Cut(value, "/")
	index, indexErr := strconv.ParseUint(flags.Trim(i), 10, 32)
	count, countErr := strconv.ParseUint(flags.Trim(n), 10, 32)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return shard{}, errors.New("want i/n with i from 1 to n, such as 1/3")
	}
	return shard{index, count}, nil
}

// share deals out chosen like cards, beginning with share first, and returns
// this shard's hand.
func (s shard) share(chosen []int, first uint64) []int {
	var hand []int
	for n, i := range chosen {
		if (first+uint64(n))%s.count == s.index-1 {
			hand = append(hand, i)
		}
	}
	return hand
}
