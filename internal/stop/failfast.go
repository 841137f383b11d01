package stop

import "sync/atomic"

// failed is 1 once a test of any suite has failed under -failfast. Tests say so
// themselves: to ask another's T would charge it with the data races so far.
var failed int32

// FailFast reports whether -failfast is set, so that NoteFailure must be called.
func (w *Watch) FailFast() bool { return w.failFast }

// NoteFailure records that a test has failed.
func NoteFailure() { atomic.StoreInt32(&failed, 1) }

// Failed reports whether NoteFailure has been called.
func Failed() bool { return atomic.LoadInt32(&failed) == 1 }
