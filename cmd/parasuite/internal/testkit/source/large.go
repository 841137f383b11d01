package source

import (
	"fmt"
	"strings"
)

// Helpers returns methods f0 to fN of a suite S, where N is depth. The last has
// the body leaf. The others have body, in which NEXT is a call of the next.
func Helpers(depth int, body, leaf string) string {
	var b strings.Builder
	for i := range depth {
		fmt.Fprintf(&b, "\nfunc (s *S) f%d() { %s }", i, strings.ReplaceAll(body, "NEXT", fmt.Sprintf("s.f%d()", i+1)))
	}
	fmt.Fprintf(&b, "\nfunc (s *S) f%d() { %s }\n", depth, leaf)
	return b.String()
}

// A Shape is a way for a suite to be large.
type Shape struct {
	Name  string
	Sizes []int
	// Code returns a suite S, in which CORE stands for the name of the type that
	// it embeds, and SELF for the parameters of a subtest's callback.
	Code func(size int) string
}

// Shapes are the suites of the benchmarks.
var Shapes = []Shape{
	{"methods", []int{2_000, 6_000, 20_000}, func(n int) string { return large + tests(n) + Helpers(2, "NEXT", "s.n++") }},
	{"depth", []int{200, 600, 2_000}, func(n int) string {
		return large + tests(2) + Helpers(n, "s.n++; s.True(true); if s.n > 0 { NEXT }; NEXT", "s.n++")
	}},
}

const large = `
type S struct { suite.CORE; n int; name string; file *os.File }
func TestS(t *testing.T)  { suite.Run(t, new(S)) }
func (s *S) SetupSuite()   { s.name = "a" }
func (s *S) SetupTest()    { s.n = 0; s.file, _ = os.Open(s.name) }
func (s *S) TearDownTest() { s.NoError(s.file.Close()) }`

func tests(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, `
func (s *S) Test%d() {
	ctx, dir := s.T().Context(), s.T().TempDir()
	defer os.Remove(dir)
	s.f0()
	s.Run("", func(SELF) { s.T().Parallel(); s.NoError(ctx.Err(), s.name) })
}`, i)
	}
	return b.String()
}
