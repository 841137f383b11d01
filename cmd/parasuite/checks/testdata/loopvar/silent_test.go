//go:build go1.21

package loopvar

func (s *Loops) TestVariableNeverChanges() {
	for i, n := 0, len(names); i < n; i++ {
		s.Run("a", func(s *Loops) {
			s.Parallel()
			s.Log(n)
		})
	}
}
