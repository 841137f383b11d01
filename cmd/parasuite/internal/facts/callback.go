package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A handed is a value that is given to another module as an interface, as a fake
// transport is to an HTTP client or a buffer to a logger. Any method of what then
// holds it may call it back.
type handed struct {
	typ   *types.Named
	iface *types.Interface
}

// noteHanded notes that value goes to unseen code, which takes it as type as.
func (r *reader) noteHanded(value ast.Expr, as types.Type) {
	t := r.info.TypeOf(value)
	iface, ok := underlying[*types.Interface](as)
	if !ok || iface.Empty() || isInert(as) || standsForT(as) || isMessage(as) || model.Named(t) == nil || types.IsInterface(t) {
		return
	}
	r.in.handed = append(r.in.handed, handed{model.Named(t), iface})
	for method := range iface.Methods() {
		if own, _ := methodOf(t, method); r.Body(own) != nil {
			r.in.calls = append(r.in.calls, callTo{r.Body(own), value.Pos(), once}) // It runs only if callBack links it.
		}
	}
}

// callBack looks at e, a call of an unseen method on a part of the root.
func (t *tracker) callBack(e *Effect) {
	c := t.holds()
	for _, h := range c.builder.handed {
		if !c.has(e.object) || !c.has(h.typ) || t.x.keyOf(e.object).name == t.x.keyOf(h.typ).name {
			continue
		}
		for method := range h.iface.Methods() {
			own, _ := methodOf(h.typ, method)
			if b := t.x.Body(own); b != nil {
				t.runValue(e.site, funcValue{body: b, recv: h.typ})
			} else if own != nil && slices.Contains([]string{"bytes", "strings"}, model.PathOf(own)) && changesReceiver(own) {
				t.found = append(t.found, &Effect{Kind: Change, Target: t.root, site: e.site, object: h.typ})
			}
		}
	}
}
