package plan

// A need is another family, without which one cannot move.
type need struct {
	family *Family // nil stands for code that is sure to stay with testify
	reason *Reason
}

func (n need) isMet() bool { return n.family != nil && n.family.Left == nil }

// Settle leaves the families that need one that is left. Whoever leaves a family
// after [Decide] must call it.
func Settle(families []*Family) {
	for again := true; again; {
		again = false
		for _, f := range families {
			for _, n := range f.needs {
				if f.Left == nil && !n.isMet() {
					f.Left, again = n.reason, true
				}
			}
		}
	}
}
