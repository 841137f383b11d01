package earlydefer

import (
	"context"
	"os"
	"sync"
)

func drop(context.Context) {}

func (s *Reported) flush() { drop(s.Context()) }

func (s *Reported) TestNeedsContext() {
	ctx := s.Context()
	defer drop(ctx) // want `runs before`
	s.inParallel()
}

func (s *Reported) TestHelperNeedsContext() {
	defer s.flush() // want `runs before`
	s.inParallel()
}

func (s *Reported) TestRunsSubtest() {
	defer s.Run("last", func(*Reported) {}) // want `runs before`
	s.inParallel()
}

func (s *Reported) TestClosureRunsSubtest() {
	defer func() { s.Run("last", func(*Reported) {}) }() // want `runs before`
	s.inParallel()
}

func (s *Reported) serve(f *os.File) { s.Go(func(context.Context) { f.Read(nil) }) }

func (s *Reported) TestStopsGoroutine() {
	r, _, _ := os.Pipe()
	defer r.Close() // want `runs before`
	s.serve(r)
	s.inParallel()
}

func (s *Reported) TestPrecedesCleanup() {
	defer start()() // want `runs before`
	s.Cleanup(start())
	s.inParallel()
}

func (s *Reported) TestDeferredLast() {
	r, _, _ := os.Pipe()
	s.inParallel()
	defer r.Close() // want `runs before`
	s.Cleanup(start())
}

func (s *Reported) TestSubtestAwaitsCancel() {
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel() // want `runs before`
	s.Run("a", func(s *Reported) {
		s.Parallel()
		<-ctx.Done()
	})
}

type server struct{ mu sync.Mutex }

func (s *server) Close(int) {
	s.mu.Lock()
	defer s.mu.Unlock()
}

func (s *Reported) TestCloseTakesItsOwnLock() {
	defer new(server).Close(0) // want `runs before`
	s.inParallel()
}

func (s *Reported) TestPrecedesTempDir() {
	defer start()() // want `runs before`
	s.Log(s.TempDir())
	s.inParallel()
}
