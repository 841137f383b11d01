// Package base holds suites that others embed, and whose code the checks cannot see from there.
package base

import "github.com/parasuite/parasuite/suite"

type Plain[T any] struct {
	*suite.Suite[T, struct{}]
	Address string
}

func (s *Plain[T]) SetupTest() { s.Address = "here" }

type Configured[T any] struct{ *suite.Suite[T, struct{}] }

func (*Configured[T]) SuiteOptions() suite.Options {
	return suite.Options{Inherit: true, Serial: []string{"TestSerial"}}
}

// Family has methods with the names of those that Basic lacks.
type Family struct{ suite.Basic }

func (*Family) G() *struct{ N int } { return new(struct{ N int }) }
