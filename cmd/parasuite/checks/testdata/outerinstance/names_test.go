package outerinstance

func (s *Reported) TestTwoOuterInstances() {
	s.Run("a", func(a *Reported) {
		a.Run("b", func(*Reported) {
			s.True(true) // want `s.True reports to`
			a.True(true) // want `a.True reports to`
		})
	})
}
