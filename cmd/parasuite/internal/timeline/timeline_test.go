package timeline

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

func at(second int) time.Time { return time.Unix(int64(second), 0) }

// parse reads events in the form "second action test [elapsed]", between semicolons.
func parse(events string) *gotest.Run {
	var stream strings.Builder
	for event := range strings.SplitSeq("0 start;"+events, ";") {
		var second, elapsed int
		var action, test string
		_, _ = fmt.Sscan(event, &second, &action, &test, &elapsed)
		fmt.Fprintf(&stream, `{"Time":%q,"Action":%q,"Test":%q,"Elapsed":%d}`+"\n", at(second).Format(time.RFC3339), action, test, elapsed)
	}
	return gotest.Parse(strings.NewReader(stream.String()))
}

func span(phase, name string, start, end int) Span {
	return Span{Test: "Test", Kind: "test", Phase: phase, Name: name, Start: at(start).UnixNano(), End: at(end).UnixNano()}
}

func describe(t *Test) string {
	var words []string
	for _, s := range t.Steps {
		word := []string{string(s.Phase), "run", "pause", "join", "queue", "acquire", "release"}[s.Op]
		if s.Duration() > 0 {
			words = append(words, fmt.Sprint(word, s.Duration().Seconds()))
		} else if s.Op != Join {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func TestSteps(t *testing.T) {
	const parent = "0 run Test; 1 run Test/a; 1 pause Test/a; 5 cont Test/a; 7 pass Test/a;"
	isolated := span("body", "", 1, 2)
	isolated.Process = "Test"
	for _, tc := range []struct {
		name, events string
		spans        []Span
		want         string
	}{
		{"sequential child", "0 run Test; 1 run Test/a; 3 pass Test/a; 6 pass Test", nil, "body1 run2 body3"},
		{"the child waited for the body", parent + "8 pass Test 6", nil, "body1 run body4 join2 teardown1"},
		{"the child waited for a slot", parent + "8 pass Test 2", nil, "body1 run join6 teardown1"},
		{"the parent waited for a slot", parent + "9 pass Test 1", nil, "body1 run join6"},
		{"children at once", "0 run Test; 0 run Test/a; 1 run Test/b; 2 pass Test/a; 3 pass Test/b; 3 pass Test", nil, "run2 body1"},
		{"never resumed", "0 run Test; 1 pause Test; 4 fail", nil, "body1 pause3"},
		{"cut short", "0 run Test; 1 run Test/a; 1 pause Test/a; 2 cont Test/a; 4 fail", nil, "body1 run body1 join2"},
		{"phases", "0 run Test; 0 pause Test; 1 cont Test; 9 pass Test", []Span{
			span("limit", "db", 2, 4), span("setup", "SetupTest", 1, 5), span("fixture", "f", 6, 7), span("body", "", 5, 8),
			span("teardown", "TearDownTest", 8, 9), span("hold", "db", 4, 9),
		}, "pause1 setup1 queue2 acquire setup1 body1 waiting1 body1 teardown1 release"},
		{"a pause in another process", "0 run Test; 3 pass Test", []Span{span("body", "", 0, 3), span("parallel", "", 1, 2)}, "body1 queue1 body1"},
		{"isolated", "0 run Test; 4 pass Test", []Span{isolated}, "setup1 body1 body2"},
		{"late events", "0 run Test; 2 pause Test; 2 cont Test; 3 pass Test", []Span{span("hold", "db", 1, 4)}, "body1 body1 pause acquire body1 release"},
	} {
		if got := describe(New(parse(tc.events), tc.spans).Children[0]); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestExamplesComeLast(t *testing.T) {
	for pause, want := range map[string]string{"1 pause Test; 1 cont Test;": "body1 run join2 run4 teardown1", "": "body1 run2 run4 teardown1"} {
		root := New(parse("1 run Test;"+pause+"3 pass Test; 3 run Example; 7 pass Example; 8 pass"), nil)
		if got := describe(root); got != want || root.Concurrent {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShareCPU(t *testing.T) {
	run := parse("0 run TestA; 0 pause TestA; 0 run TestB; 0 pause TestB; 0 cont TestA; 0 cont TestB; 2 pass TestA; 4 pass TestB; 4 pass")
	// A child process ends in the last second, and brings five seconds with it.
	samples := []gotest.Sample{{Time: at(0)}, {Time: at(1)}, {Time: at(2)}, {Time: at(3)}, {Time: at(4), CPU: 5 * time.Second}}
	run.Samples = Smooth(samples, 2)
	for i, want := range []time.Duration{500 * time.Millisecond, 4500 * time.Millisecond} {
		var got time.Duration
		for _, s := range New(run, nil).Children[i].Steps {
			got += s.CPU
		}
		if got != want {
			t.Errorf("test %d used %v, want %v", i, got, want)
		}
	}
}
