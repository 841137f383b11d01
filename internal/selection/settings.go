// Package selection decides which methods of a suite run, and in what order.
package selection

import (
	"regexp"
	"strconv"
	"time"

	"github.com/parasuite/parasuite/internal/flags"
)

var (
	keepSource  = flags.Define("testify.m", "TESTIFY_M", "run only the suite methods that match `regexp`")
	dropSource  = flags.Define("testify.x", "TESTIFY_X", "do not run the suite methods that match `regexp`")
	shardSource = flags.Define("testify.shard", "TESTIFY_SHARD", "run share `i/n` of the methods of each suite")
	seedSource  = flags.Define("testify.seed", "TESTIFY_SEED", "shuffle suite methods with seed `n`")
)

// Settings are the flags and variables that bear on selection.
type Settings struct {
	keep, drop *regexp.Regexp
	run, skip  string
	shard      shard
	Shuffled   bool
	Seed       int64
}

// Read returns the current settings.
func Read() (Settings, error) {
	s := Settings{run: flags.Value("test.run"), skip: flags.Value("test.skip")}
	s.Seed, s.Shuffled = goSeed(flags.Value("test.shuffle"))
	for _, err := range [...]error{
		keepSource.Read(func(v string) (err error) { s.keep, err = regexp.Compile(v); return err }),
		dropSource.Read(func(v string) (err error) { s.drop, err = regexp.Compile(v); return err }),
		shardSource.Read(func(v string) (err error) { s.shard, err = parseShard(v); return err }),
		seedSource.Read(func(v string) (err error) { s.Shuffled = true; s.Seed, err = parseSeed(v); return err }),
	} {
		if err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// processSeed stands in for the seed of -shuffle=on, which Go keeps to itself.
var processSeed = time.Now().UnixNano()

func goSeed(shuffle string) (seed int64, shuffled bool) {
	switch shuffle {
	case "off":
		return 0, false
	case "on":
		return processSeed, true
	}
	seed, err := strconv.ParseInt(shuffle, 10, 64)
	return seed, err == nil
}
