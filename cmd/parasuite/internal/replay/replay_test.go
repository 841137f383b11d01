package replay

import (
	"testing"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

type step = timeline.Step

var (
	pause   = step{Op: timeline.Pause}
	join    = step{Op: timeline.Join}
	acquire = step{Op: timeline.Acquire, Name: "db", Size: 1}
	release = step{Op: timeline.Release, Name: "db"}
)

func sleep(seconds time.Duration) step { return step{End: time.Time{}.Add(seconds * time.Second)} }

func compute(seconds time.Duration) step {
	s := sleep(seconds)
	s.CPU = s.Duration()
	return s
}

func run(steps ...step) step {
	return step{Op: timeline.Run, Child: &timeline.Test{Test: &gotest.Test{}, Steps: steps}}
}

func TestDuration(t *testing.T) {
	waits, computes, holds := run(pause, sleep(2)), run(pause, compute(2)), run(pause, acquire, sleep(2), release)
	for _, tc := range []struct {
		name  string
		root  step
		rules Rules
		want  time.Duration // in seconds; 0 for a deadlock
	}{
		{"sequential", run(run(sleep(1)), run(sleep(2))), Rules{Slots: 9}, 3},
		{"after the body", run(waits, sleep(1), waits, join, sleep(1)), Rules{Slots: 9}, 4},
		{"slots", run(waits, waits, waits, join), Rules{Slots: 2}, 4},
		{"a parent gives up its slot", run(run(pause, waits, waits, join), join), Rules{Slots: 1}, 4},
		{"a sequential parent needs it back", run(run(pause, run(waits, join), sleep(1)), run(pause, sleep(1), waits, join), join), Rules{Slots: 1}, 6},
		{"cleanups need none", run(run(pause, waits, join, sleep(9)), run(pause, waits, join), join), Rules{Slots: 1}, 11},
		{"cores", run(computes, computes, computes, computes, join), Rules{Slots: 9}, 4},
		{"a limit", run(holds, holds, holds, join), Rules{Slots: 9}, 6},
		{"a larger limit", run(holds, holds, holds, join), Rules{Slots: 9, Limits: map[string]int{"db": 2}}, 4},
		{"a waiter keeps its slot", run(holds, holds, run(pause, sleep(3)), join), Rules{Slots: 2}, 5},
		{"deadlock", run(acquire, holds, join, release), Rules{Slots: 9}, 0},
	} {
		tc.rules.Cores = 2
		if got, ok := Duration(tc.root.Child, tc.rules); got != tc.want*time.Second || ok != (tc.want > 0) {
			t.Errorf("%s: got %v, %v; want %d s", tc.name, got, ok, tc.want)
		}
	}
}
