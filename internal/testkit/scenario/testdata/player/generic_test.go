//go:build !basic

package player

import "github.com/parasuite/parasuite/suite"

type core struct{ *suite.Suite[base, none] }
