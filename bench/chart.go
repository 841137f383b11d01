package main

import (
	"fmt"
	"html"
	"strings"
)

var colours = map[string]string{"floor": "#999999", "parasuite": "#0072b2", "basic": "#56b4e9", "testify": "#e69f00", "ginkgo": "#cc79a7"}

// chart draws each framework's time as a bar. Each load has its own scale.
func chart(results []result) string {
	const left, width, row = 90, 460, 18
	var b strings.Builder
	y := 0
	for _, r := range results {
		y += row + 10
		fmt.Fprintf(&b, `<text x="10" y="%d" font-weight="bold">%s</text>`+"\n", y, html.EscapeString(r.name))
		longest := 0.0
		for _, s := range r.usual {
			longest = max(longest, s.times(r.usual["floor"]))
		}
		for _, name := range frameworks {
			y += row
			ratio := r.usual[name].times(r.usual["floor"])
			end := left + width*ratio/longest
			fmt.Fprintf(&b, `<text x="10" y="%d">%s</text><path d="M%d %dH%.0f" stroke="%s" stroke-width="13"/><text x="%.0f" y="%d">%.2f×</text>`+"\n",
				y, name, left, y-4, end, colours[name], end+6, y, ratio)
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="620" height="%d" font-family="sans-serif" font-size="13">`+"\n"+
		`<rect width="100%%" height="100%%" fill="white"/>`+"\n%s</svg>\n", y+row, &b)
}
