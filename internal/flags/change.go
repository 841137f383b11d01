package flags

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strconv"
)

// Fix gives a flag a value that neither the command line nor TestMain can change.
func Fix(name, value string) error {
	f := lookup(name)
	if f == nil {
		return fmt.Errorf("there is no flag -%s", name)
	}
	if old, ok := f.Value.(fixed); ok {
		return old.Value.Set(value)
	}
	defer func() { f.Value = fixed{f.Value} }()
	return f.Value.Set(value)
}

// fixed is a flag's value that ignores Set.
type fixed struct{ flag.Value }

// String may be called on the zero value, by flag.PrintDefaults.
func (f fixed) String() string {
	if f.Value == nil {
		return ""
	}
	return f.Value.String()
}

func (fixed) Set(string) error { return nil }
func (f fixed) Get() any       { return f.Value.(flag.Getter).Get() }

func (f fixed) IsBoolFlag() bool {
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

// WereReplaced reports whether an init function has replaced flag.CommandLine before
// package testing defined its flags.
func WereReplaced() bool { return initial.Lookup("test.run") == nil }

// Export gives the source's variable a value, for the processes that tests start.
func (s Source) Export(value string) error { return os.Setenv(s.variable, value) }

var fuzzArgument = regexp.MustCompile(`^--?test\.fuzz(=.|$)`)

// RaiseParallel raises the default of -parallel to n, except under -fuzz. The flags
// need not have been parsed.
func RaiseParallel(n int) {
	keep := n <= Slots()
	flag.Visit(func(f *flag.Flag) { keep = keep || f.Name == "test.parallel" })
	for _, arg := range os.Args {
		keep = keep || fuzzArgument.MatchString(arg)
	}
	if !keep {
		_ = lookup("test.parallel").Value.Set(strconv.Itoa(n)) // it takes any number
	}
}
