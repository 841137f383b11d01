package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Background is a function that setup code leaves running, or leaves with
// other code that may call it during any test.
type Background struct {
	*Body
	Goroutine bool
	Shared    []Shared // what it has from the setup code
}

// Background returns the goroutines and callbacks that the test code in r
// leaves behind, and the HTTP handlers of any code.
func (r *Reach) Background() (list []Background) {
	for _, b := range r.running {
		if b.iface == nil && isHandler(b.signature()) {
			list = append(list, r.background(b, false))
		}
		for _, call := range b.calls {
			if b.isTest && call.mode&(kept|spawned) != 0 && call.mode&(late|once) == 0 {
				list = append(list, r.background(call.to, call.mode&kept == 0))
			}
		}
	}
	return list
}

// Servers returns the HTTP handlers that come with the package variables which
// r uses, as one does with a server that TestMain starts.
func (r *Reach) Servers() (list []Background) {
	for _, b := range r.queue {
		if _, isSpec := b.node.(*ast.ValueSpec); !r.runs[b] && b.iface == nil && !isSpec && isHandler(b.signature()) {
			list = append(list, r.background(b, false))
		}
	}
	return list
}

// Describe returns a phrase for bg that can begin a sentence.
func (bg Background) Describe() string {
	kind := "callback"
	if bg.Goroutine {
		kind = "goroutine"
	}
	if bg.fn != nil {
		return "the " + kind + " " + bg.Name
	}
	return "a " + kind + " from " + bg.Name
}

func (r *Reach) background(b *Body, goroutine bool) Background {
	bg := Background{Body: b, Goroutine: goroutine}
	for _, h := range b.captured {
		bg.Shared = append(bg.Shared, Shared{h, true})
	}
	if recv := b.signature().Recv(); recv != nil && b.iface == nil && !r.x.isSuite(recv.Type()) {
		bg.Shared = append(bg.Shared, Shared{Holder: r.x.Variable(recv)})
	}
	return bg
}

func (b *Body) signature() *types.Signature {
	if b.fn != nil {
		return b.fn.Signature()
	}
	return b.pkg.Info.TypeOf(b.node.(*ast.FuncLit)).(*types.Signature)
}

func isHandler(sig *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool {
		return model.IsNamed(v.Type(), "net/http", "ResponseWriter")
	})
}
