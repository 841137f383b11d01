package runcallback

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Root struct{ suite.Basic }

type Mixin struct{}

type Silent struct {
	Root
	Mixin
}

func TestSilent(t *testing.T) { suite.Run[Silent, struct{}](t) }

type callback func(*Silent)

func (s *Silent) nop() {}

func (s *Silent) TestAccepted() {
	s.Run("own", func(*Silent) {})
	s.Run("base", func(*Root) {})
	s.Run("mixin", func(*Mixin) {})
	s.Run("core", func(*suite.Basic) {})
	s.Run("method", (*Silent).nop)
	s.Run("named", callback((*Silent).nop))
}

// The instance behind a base is the whole suite.
func (s *Root) TestEmbedder() { s.Run("a", func(*Silent) {}) }

func (s *Root) unknown(fn any) { s.Run("a", fn) }

func generic[T, P any](s *Root, pointee func(*T), pointer func(P)) {
	s.Run("a", pointee)
	s.Run("b", pointer)
}
