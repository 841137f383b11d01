package profile

import (
	"cmp"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"math"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

//go:embed page.html
var pageText string

func (r *report) page() (string, error) {
	var b strings.Builder
	err := template.Must(template.New("page").Parse(pageText)).Execute(&b, r)
	return b.String(), err
}

// A row is the line of the timeline for one test.
type row struct {
	Name, Label string
	Depth       int
	Result      string
	Time        string
	Details     string
	Bars        []bar
}

// A bar is a stretch of a row. Its place is in percent of the run.
type bar struct {
	Phase       timeline.Phase
	Left, Width float64
}

// Rows returns a row for each test, below its parent's.
func (p *pkg) Rows() (rows []row) {
	depths := map[*timeline.Test]int{p.root: -1}
	for t := range p.root.All() {
		if t != p.root {
			depths[t] = depths[t.Parent] + 1
			result := cmp.Or(string(t.Result), "unfinished")
			rows = append(rows, row{t.Name, t.OwnName(), depths[t], result, seconds(t.Active()), p.details(t, result), p.bars(t)})
		}
	}
	return rows
}

func (p *pkg) details(t *timeline.Test, result string) string {
	text := fmt.Sprintf("%s, from %s to %s", result, seconds(t.Start.Sub(p.Start)), seconds(t.End.Sub(p.Start)))
	for _, phase := range append(ownPhases, timeline.Subtests) {
		steps := filter(t.Steps, func(s timeline.Step) bool { return s.Phase == phase })
		if d := t.In(phase); d >= time.Millisecond || phase == timeline.Body {
			text += fmt.Sprintf("\n%s: %.3f s", phase, d.Seconds())
			if part, _ := longestPart(steps); part.Name != "" && phase != timeline.Body {
				text += ", most of it " + gotest.Printable(part.Name)
			}
		}
	}
	return text
}

// minBar is the width, in percent, below which a step joins the bar before it.
// That is less than a pixel, and keeps a test of many subtests to a few bars.
const minBar = 0.05

func (p *pkg) bars(t *timeline.Test) (bars []bar) {
	for _, s := range t.Steps {
		left, right := p.percent(s.Start.Sub(p.Start)), p.percent(s.End.Sub(p.Start))
		if last := len(bars) - 1; last >= 0 && (bars[last].Phase == s.Phase || right-left < minBar) {
			bars[last].Width = round(right - bars[last].Left)
		} else if last >= 0 && bars[last].Width < minBar {
			bars[last].Phase, bars[last].Width = s.Phase, round(right-bars[last].Left)
		} else if s.Phase != "" {
			bars = append(bars, bar{s.Phase, left, round(right - left)})
		}
	}
	return bars
}

func (p *pkg) percent(d time.Duration) float64 {
	return round(100 * float64(d) / float64(max(p.Duration(), 1)))
}

func round(x float64) float64 { return math.Round(100*x) / 100 }

// A tick is a mark on the axis of time.
type tick struct {
	Left  float64
	Label time.Duration
}

// Ticks returns up to ten marks, at round times.
func (p *pkg) Ticks() (ticks []tick) {
	step := time.Millisecond
	for i := 0; 10*step < p.Duration(); i++ {
		step = scale(step, []float64{2, 2.5, 2}[i%3])
	}
	for at := time.Duration(0); at+step/2 < p.Duration(); at += step {
		ticks = append(ticks, tick{p.percent(at), at})
	}
	return ticks
}

// Load returns the outline of the cores' use over time, in a box of 100 by 100.
func (p *pkg) Load() string {
	points, step := "0,100", p.Duration()/100
	for i := range 100 {
		from := p.Start.Add(time.Duration(i) * step)
		y := 100 - 100*min(1, p.busy(from, from.Add(step))/float64(p.Cores))
		points += fmt.Sprintf(" %d,%.0f %d,%.0f", i, y, i+1, y)
	}
	return points + " 100,100"
}
