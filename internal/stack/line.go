package stack

import (
	"runtime"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Line is a line of source code. The zero Line is an unknown one.
type Line struct {
	File   string
	Number int
}

// Or returns l, or other if l is unknown.
func (l Line) Or(other Line) Line {
	if l.File == "" {
		return other
	}
	return l
}

// A PC is a place in the program. It is cheaper to keep than a Line.
type PC uintptr

// Caller returns the place from which its caller was called.
func Caller() PC {
	var pc [1]uintptr
	runtime.Callers(3, pc[:])
	return PC(pc[0] - 1) // the call, not the instruction that it returns to
}

// Line returns the line at pc. It is unknown for code without source.
func (pc PC) Line() Line {
	f := runtime.FuncForPC(uintptr(pc))
	if f == nil {
		return Line{}
	}
	file, number := f.FileLine(uintptr(pc))
	if file == unofficial.Generated {
		return Line{}
	}
	return Line{file, number}
}
