package sharedwrite

import (
	"github.com/stretchr/testify/mock"
)

var stock = new(mock.Mock)

func (s *Mocks) TestTestify() {
	for want := range 2 {
		s.Run("", func(s *Mocks) {
			s.Parallel()
			stock.On("Get", mock.Anything).Once().Return(want) // want `share the mock stock`
		})
	}
}
