// Package worker gathers jobs into batches in the background.
package worker

import (
	"context"
	"time"
)

// A Worker sends a batch once it has Size jobs, or its first has waited for Delay.
type Worker struct {
	Size    int
	Delay   time.Duration
	Jobs    chan string
	Batches chan []string
}

// New returns a worker that is not yet running.
func New(size int, delay time.Duration) *Worker {
	return &Worker{size, delay, make(chan string, size), make(chan []string)}
}

// Run works until ctx is done, and then closes Batches.
func (w *Worker) Run(ctx context.Context) {
	defer close(w.Batches)
	for batch := w.gather(ctx); batch != nil; batch = w.gather(ctx) {
		select {
		case w.Batches <- batch:
		case <-ctx.Done():
		}
	}
}

func (w *Worker) gather(ctx context.Context) (batch []string) {
	var due <-chan time.Time
	for len(batch) < w.Size {
		select {
		case job := <-w.Jobs:
			if batch = append(batch, job); due == nil {
				due = time.After(w.Delay)
			}
		case <-due:
			return batch
		case <-ctx.Done():
			return nil
		}
	}
	return batch
}
