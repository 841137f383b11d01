//go:build go1.25

package worker_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/examples/worker"
)

// Within the bubble, use its own t and t.Context, and nothing of s.
func (s *WorkerSuite) TestPartBatchGoesAfterTheDelay() {
	synctest.Test(s.T(), func(t *testing.T) {
		w, start := worker.New(2, time.Hour), time.Now()
		go w.Run(t.Context())
		w.Jobs <- "a"
		assert.Equal(t, []string{"a"}, <-w.Batches)
		assert.Equal(t, time.Hour, time.Since(start))
	})
}
