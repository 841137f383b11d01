package rawparallel

func (s *WithLimit) TestHolder() {
	s.listen()
	s.T().Parallel() // want `^Acquire cannot see a pause made by s.T\(\).Parallel: call Parallel on the suite, and Acquire only after it in the same test$`
}

func (s *WithLimit) TestAcquiresAfterSubtest() {
	s.Run("a", func(s *WithLimit) {
		s.T().Parallel() // want `and Acquire only after it`
	})
	s.listen()
}

func (s *WithLimit) pause() {
	s.T().Parallel() // want `Acquire cannot see`
}

func (s *WithLimit) TestHelperAlone() { s.pause() }

func (s *WithLimit) TestHelperInHolder() {
	s.listen()
	s.pause()
}
