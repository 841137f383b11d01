package lifecycle

import "github.com/parasuite/parasuite/internal/hook"

// A step is one part of a level's teardown. At most one of its fields is set, and
// the empty step only makes teardown begin.
type step struct {
	hook      hook.Hook
	fn        func()     // given to Cleanup
	goroutine *goroutine // started by Go, and to be waited for
}

func (s step) isEmpty() bool { return s.hook == 0 && s.fn == nil && s.goroutine == nil }

// steps is a stack, with room for the few that most tests have.
type steps struct {
	all  []step
	room [2]step
}

func (s *steps) push(next step) {
	if s.all == nil {
		s.all = s.room[:0]
	}
	s.all = append(s.all, next)
}

func (s *steps) pop() (top step, ok bool) {
	last := len(s.all) - 1
	if last < 0 {
		*s = steps{} // t holds on to the level after it has ended
		return step{}, false
	}
	top, s.all[last], s.all = s.all[last], step{}, s.all[:last]
	return top, true
}

// takeHook empties the topmost step that is a hook, and returns that hook, or zero.
func (s *steps) takeHook() (h hook.Hook) {
	for i := len(s.all) - 1; i >= 0 && h == 0; i-- {
		h, s.all[i].hook = s.all[i].hook, 0
	}
	return h
}

// take empties the step that is to run next, and returns it. The result is empty if
// none is left.
func (s *steps) take(hooksFirst bool) (next step) {
	if hooksFirst {
		next.hook = s.takeHook()
	}
	for i := len(s.all) - 1; i >= 0 && next.isEmpty(); i-- {
		next, s.all[i] = s.all[i], step{}
	}
	return next
}

func (s *steps) hasWork() bool {
	for _, step := range s.all {
		if !step.isEmpty() {
			return true
		}
	}
	return false
}
