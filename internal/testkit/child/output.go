package child

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

var (
	position = regexp.MustCompile(`(?:/[^\s"]*/)?(\w+_test\.go):(\d+)`)
	ourLine  = regexp.MustCompile(`report\.go:\d+: `)

	hasOutput, hasOutputType = HasGo("go1.25"), HasGo("go1.27")
)

// Quote replaces each position in one of the package's files with the code at
// that position, as in ‹s.Fatal("boom")›. It also drops the library's own line,
// on the versions of Go that force one on it.
func (p *Package) Quote(output string) string {
	if !hasOutput {
		output = ourLine.ReplaceAllString(output, "")
	}
	return position.ReplaceAllStringFunc(output, p.quote)
}

func (p *Package) quote(match string) string {
	parts := position.FindStringSubmatch(match)
	lines := p.sources[parts[1]]
	if n, _ := strconv.Atoi(parts[2]); n <= len(lines) {
		return "‹" + strings.Join(strings.Fields(lines[n-1]), " ") + "›"
	}
	return match
}

// A Report is what the output says of one test.
type Report struct {
	Verdict  string   // PASS, FAIL or SKIP
	Messages []string // the first line of each, with its position
}

// Reports are the reports of tests, by name.
type Reports map[string]Report

var message = regexp.MustCompile(`^\w+\.\w+:\d+:( |$)`)

func (p *Package) addLine(r Reports, test, line string) {
	if line = strings.TrimSpace(line); message.MatchString(line) {
		r[test] = Report{r[test].Verdict, append(r[test].Messages, p.Quote(line))}
	}
}

// ParseText reads a test binary's output, made with or without -v.
func (p *Package) ParseText(output string) Reports {
	reports := Reports{}
	var verbose string       // the test that -v last named
	open := map[int]string{} // without -v, the test whose lines have each indentation
	for _, line := range strings.Split(output, "\n") {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		switch words := append(strings.Fields(line), "", "", ""); {
		case words[0] == "===":
			verbose = words[2]
		case words[0] == "---":
			reports[words[2]] = Report{strings.TrimSuffix(words[1], ":"), reports[words[2]].Messages}
			open[indent+4] = words[2]
		case verbose != "":
			p.addLine(reports, verbose, line)
		default:
			p.addLine(reports, open[indent], line)
		}
	}
	return reports
}

// ParseJSON reads the output of go test -json.
func (p *Package) ParseJSON(output string) (Reports, error) {
	reports := Reports{}
	for events := json.NewDecoder(strings.NewReader(output)); events.More(); {
		var e struct{ Action, Test, Output string }
		if err := events.Decode(&e); err != nil {
			return nil, err
		}
		switch {
		case e.Test == "":
		case hasOutputType && ourLine.MatchString(e.Output): // a headline, which the next line repeats
		case e.Action == "output":
			p.addLine(reports, e.Test, e.Output)
		case e.Action == "pass", e.Action == "fail", e.Action == "skip":
			reports[e.Test] = Report{strings.ToUpper(e.Action), reports[e.Test].Messages}
		}
	}
	return reports, nil
}
