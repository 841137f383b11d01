// Package selection decides which methods of a suite run, and in what order.
package selection

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	// It defines -testify.m, and a flag that is defined twice panics.
	_ "github.com/stretchr/testify/suite"
)

// A source is a flag, and the variable that stands in for it when it is empty.
type source struct{ flag, variable string }

var (
	keepSource  = define("testify.m", "TESTIFY_M", "run only the suite methods that match `regexp`")
	dropSource  = define("testify.x", "TESTIFY_X", "do not run the suite methods that match `regexp`")
	shardSource = define("testify.shard", "TESTIFY_SHARD", "run share `i/n` of the methods of each suite")
	seedSource  = define("testify.seed", "TESTIFY_SEED", "shuffle suite methods with seed `n`")
)

func define(name, variable, usage string) source {
	if flag.Lookup(name) == nil {
		flag.String(name, "", usage)
	}
	return source{name, variable}
}

// Settings are the flags and variables that bear on selection.
type Settings struct {
	keep, drop *regexp.Regexp
	run, skip  string
	shard      shard
	Shuffled   bool
	Seed       int64
}

// Read returns the current settings. Call it from a test: only then does go
// test see which variables its cached result depends on.
func Read() (Settings, error) {
	s := Settings{run: flagValue("test.run"), skip: flagValue("test.skip")}
	s.Seed, s.Shuffled = goSeed(flagValue("test.shuffle"))
	for _, err := range [...]error{
		keepSource.read(func(v string) (err error) { s.keep, err = regexp.Compile(v); return err }),
		dropSource.read(func(v string) (err error) { s.drop, err = regexp.Compile(v); return err }),
		shardSource.read(func(v string) (err error) { s.shard, err = parseShard(v); return err }),
		seedSource.read(func(v string) (err error) { s.Shuffled = true; s.Seed, err = parseSeed(v); return err }),
	} {
		if err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// read gives the source's value to parse, if it has one.
func (s source) read(parse func(string) error) error {
	dash, name, value := "-", s.flag, trim(flagValue(s.flag))
	if value == "" {
		dash, name, value = "", s.variable, trim(os.Getenv(s.variable))
	}
	if value == "" {
		return nil
	}
	if err := parse(value); err != nil {
		return fmt.Errorf("bad value %#q for %s%s: %w", value, dash, name, err)
	}
	return nil
}

// flagValue returns a flag's value, or "" if this version of Go lacks it.
func flagValue(name string) string {
	if f := flag.Lookup(name); f != nil {
		return f.Value.String()
	}
	return ""
}

// trim drops what clings to a value that was read from a file or typed.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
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
