// Package flags defines the library's flags, and reads those and go test's.
package flags

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	// It defines -testify.m, and a flag that is defined twice panics.
	_ "github.com/stretchr/testify/suite"
)

// initial has the flags even after a test has replaced flag.CommandLine. If an
// init function does so, package testing defines its own on the new one.
var initial = flag.CommandLine

func lookup(name string) *flag.Flag {
	if f := initial.Lookup(name); f != nil {
		return f
	}
	return flag.Lookup(name)
}

// Value returns a flag's value, or "" if this version of Go lacks it.
func Value(name string) string {
	if f := lookup(name); f != nil {
		return f.Value.String()
	}
	return ""
}

// Slots returns how many parallel tests go test runs at once.
func Slots() int {
	n, _ := strconv.Atoi(Value("test.parallel"))
	return n
}

// Verbose reports whether go test prints messages as they come.
func Verbose() bool { return Value("test.v") == "true" || JSON() }

// JSON reports whether the output is for go test -json. It can tell from Go 1.20.
func JSON() bool { return Value("test.v") == "test2json" }

// Fuzzing reports whether -fuzz is set.
func Fuzzing() bool { return Value("test.fuzz") != "" }

// Timeout returns go test's -timeout, which is zero if there is none.
func Timeout() time.Duration {
	d, _ := time.ParseDuration(Value("test.timeout"))
	return d
}

// A Source is a flag, and the variable that stands in for it when it is empty.
type Source struct{ flag, variable string }

// Define returns a source, and defines its flag unless testify has.
func Define(name, variable, usage string) Source {
	if flag.Lookup(name) == nil {
		flag.String(name, "", usage)
	}
	return Source{name, variable}
}

// Read gives the source's value to parse, if it has one. Call it from a test:
// only then does go test see which variables its cached result depends on.
func (s Source) Read(parse func(string) error) error {
	value := Trim(Value(s.flag))
	if value == "" {
		value = Trim(os.Getenv(s.variable))
	}
	if value == "" {
		return nil
	}
	if err := parse(value); err != nil {
		return fmt.Errorf("bad value %#q for %v: %w", value, s, err)
	}
	return nil
}

// String names the flag if it has a value, and otherwise the variable.
func (s Source) String() string {
	if Trim(Value(s.flag)) != "" {
		return "-" + s.flag
	}
	return s.variable
}

// Trim drops what clings to a value that was read from a file or typed.
func Trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}
