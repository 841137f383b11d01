package model

// Owner returns the innermost of s and the scopes around it that is neither a
// helper nor a deferred call. It says when, and on which goroutine, s runs.
func (s *Scope) Owner() *Scope { return s.owner }
