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

// Each row has its own worker, and its own fake clock.
func (*WorkerSuite) TestFirstBatch() suite.Table {
	type row struct {
		jobs, batch []string
		after       time.Duration
	}
	return suite.Rows(map[string]row{
		"part":     {jobs: []string{"a"}, batch: []string{"a"}, after: time.Hour},
		"full":     {jobs: []string{"a", "b"}, batch: []string{"a", "b"}},
		"overfull": {jobs: []string{"a", "b", "c"}, batch: []string{"a", "b"}},
	}, func(s *WorkerSuite, r row) {
		start := time.Now()
		for _, job := range r.jobs {
			s.worker.Jobs <- job
		}
		s.Equal(r.batch, <-s.worker.Batches)
		s.Equal(r.after, time.Since(start))
	})
}

func (s *WorkerSuite) TestDelayStartsWithTheFirstJob() {
	time.Sleep(30 * time.Minute)
	start := time.Now()
	s.worker.Jobs <- "a"
	s.Equal([]string{"a"}, <-s.worker.Batches)
	s.Equal(time.Hour, time.Since(start))
}
