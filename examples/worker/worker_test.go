package worker_test

import (
	"testing"
	"time"

	_ "github.com/stretchr/testify/suite" // has editors offer "run test" on methods

	"github.com/parasuite/parasuite/examples/worker"
	"github.com/parasuite/parasuite/suite"
)

// WorkerSuite runs a worker in the background of each test.
type WorkerSuite struct {
	*suite.Suite[WorkerSuite, struct{}]
	worker *worker.Worker
}

func TestWorkerSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(WorkerSuite))
}

// Should a batch never come, Timeout fails the test and cancels its context.
// The worker then closes Batches, so the test goes on to its teardown.
func (*WorkerSuite) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Timeout: 30 * time.Second}
}

func (s *WorkerSuite) SetupTest() {
	s.worker = worker.New(2, time.Hour)
	s.Go(s.worker.Run) // the test ends only after it has returned
}

func (s *WorkerSuite) TestFullBatchesGoAtOnce() {
	for _, batch := range [][]string{{"a", "b"}, {"c", "d"}} {
		s.worker.Jobs <- batch[0]
		s.worker.Jobs <- batch[1]
		s.Equal(batch, <-s.worker.Batches)
	}
}
