package loopvar

func (s *Loops) TestVariablePerIteration() {
	for _, name := range names {
		s.Run(name, func(s *Loops) {
			s.Parallel()
			s.Log(name)
		})
	}
}
