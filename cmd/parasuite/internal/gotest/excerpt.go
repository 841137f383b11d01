package gotest

import "fmt"

// excerptSize is how many bytes of a long output are kept at each end.
const excerptSize = 128 << 10

// An excerpt keeps the start and the end of some output, so that a test which
// prints without end cannot fill the memory.
type excerpt struct {
	head, tail []byte
	omitted    int // bytes between the two
}

func (x *excerpt) add(text string) {
	if len(x.head) < excerptSize {
		x.head = append(x.head, text...)
		return
	}
	if x.tail = append(x.tail, text...); len(x.tail) > 2*excerptSize {
		surplus := len(x.tail) - excerptSize
		x.tail, x.omitted = append(x.tail[:0], x.tail[surplus:]...), x.omitted+surplus
	}
}

// String returns what has been kept. A nil excerpt is empty.
func (x *excerpt) String() string {
	switch {
	case x == nil:
		return ""
	case x.omitted == 0:
		return string(x.head) + string(x.tail)
	}
	return fmt.Sprintf("%s[%d bytes of output are left out]\n%s", x.head, x.omitted, x.tail)
}
