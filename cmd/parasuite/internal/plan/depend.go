package plan

// A need is another family, without which one cannot move.
type need struct {
	family *Family // nil stands for code that is sure to stay with testify
	reason *Reason
	// parallel, if it is set, is a suite that has the need only to be parallel.
	parallel *Suite
}

func (n need) isMet() bool { return n.family != nil && n.family.Left == nil }

// Settle leaves the families that need one that is left, or makes their
// suites sequential if that is enough. Whoever leaves a family
// after [Decide] must call it.
func Settle(families []*Family) {
	for again := true; again; {
		again = false
		for _, f := range families {
			for _, n := range f.needs {
				switch {
				case f.Left != nil || n.isMet():
				case n.parallel == nil:
					f.Left, again = n.reason, true
				case n.parallel.Parallel && n.parallel.StepBack(n.reason):
					again = true
				}
			}
		}
	}
}
