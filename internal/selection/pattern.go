package selection

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// predict returns a function that tells whether t.Run, on the test named
// parent, would start a subtest under the given -run and -skip. Where that is
// unclear it says yes, and so leaves the decision to Go.
func predict(run, skip, parent string) func(name string) bool {
	if run == "" && skip == "" {
		return everything
	}
	path := strings.Split(parent, "/")
	runs, skips := compile(run).below(path), compile(skip).below(path)
	all := len(compile(run)) == 0
	if !all && len(runs) == 0 || skips.ends() {
		return everything // parent runs all the same, as it does under -fuzz
	}
	return func(name string) bool {
		_, selected := runs.match(name)
		rest, skipped := skips.match(name)
		return (all || selected) && (!skipped || rest > 0)
	}
}

func everything(string) bool { return true }

// A pattern is a value of -run or -skip: a list of alternatives, each with an
// expression for each level of a test's name. One that is empty or unclear has
// no alternatives.
type pattern [][]*regexp.Regexp

// below returns what is left of the alternatives that match path.
func (p pattern) below(path []string) pattern {
	var rest pattern
	for _, levels := range p {
		i := 0
		for i < len(levels) && i < len(path) && levels[i].MatchString(path[i]) {
			i++
		}
		if i == len(levels) || i == len(path) {
			rest = append(rest, levels[i:])
		}
	}
	return rest
}

// ends reports whether the first alternative has no level left.
func (p pattern) ends() bool { return len(p) > 0 && len(p[0]) == 0 }

// match finds the first alternative that matches name, which is the one that
// counts for Go, and returns how many levels it has below that name.
func (p pattern) match(name string) (rest int, ok bool) {
	for _, levels := range p {
		if len(levels) == 0 {
			return 0, true
		}
		if levels[0].MatchString(name) {
			return len(levels) - 1, true
		}
	}
	return 0, false
}

var compiled sync.Map // from string to pattern

func compile(text string) pattern {
	p, ok := compiled.Load(text)
	if !ok {
		p, _ = compiled.LoadOrStore(text, parse(text))
	}
	return p.(pattern)
}

func parse(text string) (p pattern) {
	if strings.IndexFunc(strings.Map(underscore, text), unclear) >= 0 {
		return nil
	}
	return split(text)
}

// split reads a pattern as Go does, except that it leaves characters that do not print.
func split(text string) (p pattern) {
	text = strings.Map(underscore, text)
	var levels []*regexp.Regexp
	for more := text != ""; more; {
		end := separator(text)
		re, err := regexp.Compile(text[:end])
		if err != nil {
			return nil
		}
		levels = append(levels, re)
		if more = end < len(text); !more || text[end] == '|' {
			p, levels = append(p, levels), nil
		}
		if more {
			text = text[end+1:]
		}
	}
	return p
}

// Narrow returns a value of -run that selects only the named test, and of its subtests
// those that run selects.
func Narrow(run, test string) string {
	path := strings.Split(test, "/")
	exact := make([]string, len(path))
	for i, name := range path {
		exact[i] = "^" + regexp.QuoteMeta(name) + "$"
	}
	var alternatives []string
	for _, levels := range split(run).below(path) {
		text := strings.Join(exact, "/")
		for _, re := range levels {
			text += "/" + re.String()
		}
		alternatives = append(alternatives, text)
	}
	if len(alternatives) == 0 {
		return strings.Join(exact, "/")
	}
	return strings.Join(alternatives, "|")
}

// underscore changes spaces as Go does in names and patterns.
func underscore(r rune) rune {
	if unicode.IsSpace(r) {
		return '_'
	}
	return r
}

// unclear reports whether r could refer to a name that Go has numbered, or is
// something that Go rewrites.
func unclear(r rune) bool { return r == '#' || !strconv.IsPrint(r) }

// separator returns the index of the first '/' or '|' that Go splits text at,
// or len(text). Go only counts brackets; it does not parse the expression.
func separator(text string) int {
	var classes, groups int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[':
			classes++
		case classes > 0:
			if c == ']' {
				classes--
			}
		case c == '(':
			groups++
		case c == ')':
			groups--
		case groups == 0 && (c == '/' || c == '|'):
			return i
		}
	}
	return len(text)
}
