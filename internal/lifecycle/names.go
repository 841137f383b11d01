package lifecycle

import "github.com/parasuite/parasuite/internal/stack"

// Functions of this package, as a stack names them.
var guardName, settleName, serveName, onWorkerName, goRunName, goJoinName string

func init() {
	guardName, settleName = stack.NameOf((*Level).guard), stack.NameOf((*Level).settle)
	serveName, onWorkerName = stack.NameOf((*worker).serve), stack.NameOf((*Level).onWorker)
	goRunName, goJoinName = stack.NameOf((*goroutine).run), stack.NameOf((*goroutine).join)
}
