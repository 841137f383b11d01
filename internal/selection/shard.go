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

// has reports whether the method at a place belongs to this share. Methods are dealt
// out like cards, whether or not they are selected, so no filter moves one to
// another share.
func (s shard) has(place uint64) bool { return place%s.count == s.index-1 }
