//go:build go1.21

package earlydefer

import "os"

func (s *Reported) TestSharedLoopVariable() {
	for _, name := range []string{"a", "b"} {
		defer os.Remove(name) // want `runs before`
	}
	s.inParallel()
}
