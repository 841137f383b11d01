package gotest

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// Flags are arguments for go test, as a user would type them.
type Flags []string

// Split parts a command line at its first "--".
func Split(args []string) (own []string, flags Flags) {
	if i := slices.Index(args, "--"); i >= 0 {
		return args[:i], args[i+1:]
	}
	return args, nil
}

// Complete returns f after the flags in GOFLAGS, so that [Flags.Lookup] sees
// those too. It takes only the named ones, since the go command finds the rest.
func (f Flags) Complete(names ...string) (Flags, error) {
	goFlags, err := Env("GOFLAGS")
	var taken Flags
	for _, word := range quotedWord.FindAllString(goFlags, -1) {
		if word = unquote(word); slices.Contains(names, nameOf(word)) {
			taken = append(taken, word)
		}
	}
	return append(taken, f...), err
}

// Go returns the output of a go command. An error holds what it complained of.
func Go(args ...string) ([]byte, error) {
	out, err := exec.Command("go", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(refusal(string(exit.Stderr), err))
	}
	return out, err
}

// Lookup returns the last value that f gives to a flag. That of a bare switch is "true".
func (f Flags) Lookup(name string) (value string, ok bool) {
	for _, arg := range f.parse() {
		if arg.name == name {
			value, ok = arg.value, true
		}
	}
	return value, ok
}

// Has reports whether f has a flag, and does not switch it off.
func (f Flags) Has(name string) bool {
	value, ok := f.Lookup(name)
	return ok && value != "false" && value != ""
}

// Slots returns the value of -parallel, or fallback if f lacks it.
func (f Flags) Slots(fallback int) (int, error) {
	value, ok := f.Lookup("parallel")
	if !ok {
		return fallback, nil
	}
	if n, err := strconv.Atoi(value); err == nil && n > 0 {
		return n, nil
	}
	return 0, fmt.Errorf("go test's -parallel needs a number above 0, not %q", value)
}

// With returns f with value as the only value of a flag.
func (f Flags) With(name, value string) Flags {
	return append(Flags{"-" + name + "=" + value}, f.Without(name)...)
}

// Without returns f less the named flags.
func (f Flags) Without(names ...string) (kept Flags) {
	for _, arg := range f.parse() {
		if !slices.Contains(names, arg.name) {
			kept = append(kept, arg.words...)
		}
	}
	return kept
}

// Check refuses the flags under which go test does something other than run
// the package's tests, and a package where a flag should be.
func (f Flags) Check() error {
	mayBeValue := false // of one of the test binary's own flags
	for _, arg := range f.parse() {
		if !strings.HasPrefix(arg.words[0], "-") && !mayBeValue {
			return fmt.Errorf("packages go before --, and flags for go test after it: %s", arg.words[0])
		}
		mayBeValue = len(arg.words) == 1 && !strings.Contains(arg.words[0], "=") && !slices.Contains(switches, arg.name)
	}
	for _, name := range []string{"C", "c", "n", "list", "bench", "fuzz", "h", "help"} {
		if f.Has(name) {
			return fmt.Errorf("with -%s, go test would do something other than run these tests; leave it out", name)
		}
	}
	return nil
}

// An argument is a flag with its value, or else words that only the test binary
// understands.
type argument struct {
	name, value string
	words       []string
}

// valued lists the flags of go test that may have their value in the next word.
var valued = strings.Fields(`C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode
	coverpkg coverprofile cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags installsuffix ldflags list
	memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run
	shuffle skip tags timeout toolexec trace vet`)

// switches lists the common flags of go test that take no value.
var switches = strings.Fields("a artifacts asan cover failfast fullpath json msan race short trimpath v x")

func (f Flags) parse() (args []argument) {
	for len(f) > 0 {
		arg := f.first()
		args, f = append(args, arg), f[len(arg.words):]
	}
	return args
}

func (f Flags) first() argument {
	name := nameOf(f[0])
	_, value, joined := strings.Cut(f[0], "=")
	switch {
	case name == "args" || f[0] == "--":
		return argument{words: f}
	case joined:
		return argument{name, value, f[:1]}
	case !slices.Contains(valued, name):
		return argument{name, "true", f[:1]}
	case len(f) > 1:
		return argument{name, f[1], f[:2]}
	}
	return argument{words: f} // The go command will say that the value is missing.
}

// nameOf returns the name of the flag in word, or "".
func nameOf(word string) string {
	if !strings.HasPrefix(word, "-") {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	return strings.TrimPrefix(name, "test.")
}
