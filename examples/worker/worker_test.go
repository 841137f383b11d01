package worker_test

import (
	"testing"
	"time"

	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/worker"
	"github.com/parasuite/parasuite/suite"
)

// WorkerSuite runs a worker in the background of each test.
type WorkerSuite struct {
	suite.Basic
	worker *worker.Worker
}

var _ testify.TestingSuite = (*WorkerSuite)(nil) // for editors and linters

func TestWorkerSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(WorkerSuite))
}

// In fake time the worker's hour takes none. Should a batch never come, the test
// fails at once as a deadlock, and is torn down.
func (*WorkerSuite) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Synctest: true}
}

func (s *WorkerSuite) SetupTest() {
	s.worker = worker.New(2, time.Hour)
	s.Go(s.worker.Run) // the test ends only after it has returned
}

func (s *WorkerSuite) TestFullBatchesGoAtOnce() {
	start := time.Now()
	for _, batch := range [][]string{{"a", "b"}, {"c", "d"}} {
		s.worker.Jobs <- batch[0]
		s.worker.Jobs <- batch[1]
		s.Equal(batch, <-s.worker.Batches)
	}
	s.Zero(time.Since(start))
}

func (s *WorkerSuite) TestPartBatchGoesAfterTheDelay() {
	start := time.Now()
	s.worker.Jobs <- "a"
	s.Equal([]string{"a"}, <-s.worker.Batches)
	s.Equal(time.Hour, time.Since(start))
}
