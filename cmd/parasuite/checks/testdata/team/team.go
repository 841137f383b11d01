// Package team has a base that embeds one of package base, and does not import the library.
package team

import "example.com/cases/base"

type Base struct{ base.Parallel }

func (s *Base) SetupTest() { s.DB = new(int) }
