package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// Each of these would take 2⁴⁰ steps if every call of a helper were walked.
func TestHelpersThatMultiply(t *testing.T) {
	const twoTests = counter + `
		func (s *S) TestA() { s.f0() }
		func (s *S) TestB() { s.f0() }`
	const reset = "\nfunc (s *S) SetupTest() { s.n = 0 }"
	checkMoves(t, []moveCase{
		{"sharing nothing", "moves", twoTests + reset + source.Helpers(40, "NEXT; NEXT", "s.n++")},
		{"sharing a field", "moves with G{n}", twoTests + source.Helpers(40, "NEXT; NEXT", "s.n++")},
		{"in branches and loops", "moves", twoTests + reset + source.Helpers(40, "if s.n > 0 { NEXT }; for range 2 { NEXT }", "s.n++")},
		{"deferred", "moves", twoTests + reset + source.Helpers(40, "defer NEXT; defer NEXT", "s.n++")},
		{"through closures", "moves", twoTests + reset + source.Helpers(40, "next := func() { NEXT }; next(); next()", "s.n++")},
		{"in a cycle", "moves", twoTests + reset + source.Helpers(40, "NEXT; NEXT", "s.n++; s.f0()")},
		{"in a cycle of closures", "moves", twoTests + reset + source.Helpers(40, "next := func() { NEXT }; next(); next()", "s.n++; s.f0()")},
		{"ending in a subtest", "moves with Inherit", twoTests + reset + source.Helpers(40, "NEXT; NEXT", `s.Run("", func() { s.Zero(s.n) })`)},
		{"ending in a callback", "moves", twoTests + reset + source.Helpers(40, "NEXT; NEXT", "s.with(func() { s.n++ })") + `
			func (s *S) with(fn func()) { fn() }
			func (s *S) TestC()         { s.with(func() {}) }`},
	})
}

// The second call of a helper within another is listed only as a summary.
func TestSummaries(t *testing.T) {
	const suite = counter + `
		func (s *S) TestA()     { s.outer() }
		func (s *S) read()      { s.Zero(s.n) }
		func (s *S) reset()     { s.n = 0 }
		func (s *S) mayReset()  { if testing.Short() { s.reset() } }
		func (s *S) own()       { s.reset(); s.read() }
		func (s *S) readBelow() { s.Run("", func() { s.read() }) }
		func (s *S) setBelow()  { s.Run("", func() { s.n = 1 }) }
		func (s *S) ping()      { s.read(); s.pong() }
		func (s *S) pong()      { s.pang(); s.peng() }
		func (s *S) pang()      { s.ping() }
		func (s *S) peng()      { s.pang() }
		func (s *S) outer() `
	checkMoves(t, []moveCase{
		{"a read sees what came between", "moves with G{n}", suite + "{ s.read(); s.setBelow(); s.read() }"},
		{"a sure write hides it", "moves", suite + "{ s.reset(); s.setBelow(); s.reset(); s.read() }"},
		{"an unsure write does not", "moves with G{n}", suite + "{ s.mayReset(); s.setBelow(); s.mayReset(); s.read() }"},
		{"a read of the helper's own write", "moves", suite + "{ s.own(); s.setBelow(); s.own() }"},
		{"a subtest reads", "moves with Inherit", suite + "{ s.readBelow(); s.reset(); s.readBelow() }"},
		{"a subtest writes", "moves with G{n}", suite + "{ s.setBelow(); s.reset(); s.setBelow(); s.read() }"},
		{"a walk that left out a recursive call", "moves with G{n}", suite + "{ s.ping(); s.setBelow(); s.peng() }"},
		{"a closure that precedes a subtest", "left: may run during a later subtest", suite + `{
			s.empty(); time.AfterFunc(0, func() { s.True(true) }); s.empty() }
			func (s *S) empty() { s.Run("", func() {}) }`},
	})
}

// BenchmarkDecide shows that time and memory grow linearly: ns/unit and B/op
// over the size stay level within each shape.
func BenchmarkDecide(b *testing.B) {
	for _, shape := range source.Shapes {
		for _, size := range shape.Sizes {
			b.Run(fmt.Sprint(shape.Name, "=", size), func(b *testing.B) {
				ws := source.Testify(b, strings.NewReplacer("CORE", "Suite", "SELF", "").Replace(shape.Code(size)))
				b.ReportAllocs()
				for b.Loop() {
					ws.Program = model.New(ws.Program.Packages...)
					if families, err := plan.Decide(ws, true); err != nil || families[0].Left != nil {
						b.Fatal(err, families[0].Left)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/unit")
			})
		}
	}
}
