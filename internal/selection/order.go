package selection

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"sort"
	"strconv"
)

func parseSeed(value string) (int64, error) {
	seed, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		return 0, errors.New("want a whole number, as a failed suite logs it")
	}
	return seed, nil
}

// Order returns the order in which to start the rows of a table, which are given in name order.
func (s Settings) Order(rows []string, ordered bool) []int {
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	if s.Shuffled && !ordered {
		shuffle(order, rows, s.Seed)
	}
	return order
}

// shuffle sorts chosen by a hash of the seed and each name, so two methods
// keep their order whichever others are chosen with them.
func shuffle(chosen []int, names []string, seed int64) {
	prefix := strconv.FormatInt(seed, 10)
	keys := make([]uint64, len(names))
	for _, i := range chosen {
		keys[i] = hash(prefix + names[i])
	}
	sort.Slice(chosen, func(a, b int) bool { return keys[chosen[a]] < keys[chosen[b]] })
}

// hash is the same in every process, and mixes well enough that names which
// differ only in their last letter do not stay neighbours.
func hash(s string) uint64 {
	sum := sha256.Sum256([]byte(s))
	return binary.BigEndian.Uint64(sum[:])
}
