package plan

// planEntryFuncs is where entry functions are made parallel, once every family has its plan. It makes none so yet.
func (p *planner) planEntryFuncs([]*Family) {}
