package plan

import (
	"go/token"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A codebase is the user's code, and what is known about it. The types that embed
// it each answer one question, and [Family.migrate] asks those in turn.
type codebase struct {
	*model.Program
	ws       *load.Workspace
	unloaded map[token.Pos]token.Pos // for a suite's or function's name, a use in a file that was not loaded
	facts    *facts.Facts
}

// events returns what s does when it is run. That is nothing for a mere base.
func (p *codebase) events(s *Suite) []*model.Event {
	if s.trace == nil && len(s.Entries) > 0 {
		s.trace = p.TraceWithOutside(s.Suite)
	}
	return s.trace
}

// has returns the first of the named methods that s has, or "".
func (p *codebase) has(s *Suite, methods ...string) string {
	for _, name := range methods {
		if p.Method(s.Suite, name) != nil {
			return name
		}
	}
	return ""
}
