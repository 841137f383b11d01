package plan

// checkContexts finds teardown that uses something made with the context of
// the level's T, which would be cancelled by then.
func (p *planner) checkContexts(l *level) *Reason {
	if e := p.facts.ContextFlow(l.body, l.scopes).FirstUse(l.teardown); e != nil {
		return because(e.Node.Pos(), "%s may come from T().Context(), which would be cancelled by the time of %s; use context.Background() for it",
			e.Var.Name(), e.Scope.Body().Name)
	}
	return nil
}
