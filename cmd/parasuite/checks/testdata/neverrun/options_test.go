package neverrun

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type WithHelper struct{ suite.Basic }

func (*WithHelper) suiteOptions() suite.Options { // want `^Misnamed ignores the options that suiteOptions returns: name the method SuiteOptions$`
	return suite.Options{Inherit: true}
}

type Misnamed struct{ WithHelper }

func TestMisnamed(t *testing.T) { suite.Run(t, new(Misnamed)) }

type WithDefaults struct{ suite.Basic }

func (*WithDefaults) defaults() suite.Options { return suite.Options{Inherit: true} }

type HasTheHook struct{ WithDefaults }

func TestHasTheHook(t *testing.T) { suite.Run(t, new(HasTheHook)) }

func (s *HasTheHook) SuiteOptions() suite.Options { return s.defaults() }
