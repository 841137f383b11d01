package checks

import (
	"go/ast"

	"golang.org/x/tools/go/ast/edge"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var defaultClient = suiteAnalyzer("defaultclient", `report the default HTTP client in a parallel test that closes a test server

Closing an httptest.Server also closes the idle connections of
http.DefaultTransport, which now and then fails a request of another test.`, checkDefaultClient)

func checkDefaultClient(p *pass, r *model.Run) {
	closes := map[*model.T]bool{}
	for _, e := range r.Events {
		if e.Op == model.Call && facts.IsFunc(e.Callee, "net/http/httptest", "Close") {
			closes[e.Test] = closes[e.Test] || e.ParallelBelow(r.Tests[0]) != nil
		}
	}
	for _, e := range r.Events {
		if p.usesDefaultTransport(e) && e.ParallelBelow(r.Tests[0]) != nil && e.Test.Nearest(func(t *model.T) bool { return closes[t] }) != nil {
			p.blame(e, e.Node, nil, "%s uses the default transport, whose connections a parallel test breaks when it closes its httptest server: use the server's Client()", calleeText(e.Node))
		}
	}
}

// usesDefaultTransport reports whether e sends a request through http.DefaultTransport.
func (p *pass) usesDefaultTransport(e *model.Event) bool {
	if e.Op != model.Call || !facts.IsFunc(e.Callee, "net/http", "Do", "Get", "Head", "Post", "PostForm") {
		return false
	}
	recv := e.Callee.Signature().Recv()
	if recv == nil {
		return true
	}
	name := ast.Unparen(model.Receiver(e.Node))
	client := p.initialValue(name)
	if sel, ok := client.(*ast.SelectorExpr); ok {
		return sel.Sel.Name == "DefaultClient" && model.PathOf(p.TypesInfo.Uses[sel.Sel]) == "net/http"
	}
	if address, ok := client.(*ast.UnaryExpr); ok {
		client = address.X
	}
	_, isLiteral := client.(*ast.CompositeLit)
	return isLiteral && model.IsNamed(recv.Type(), "net/http", "Client") && !model.HasName(p.declAround(client).Node(), "Transport") && !p.isHandedOn(name)
}

// isHandedOn reports whether name is a variable that is used other than to select
// a field or method, so that other code may change what it points to.
func (p *pass) isHandedOn(name ast.Expr) bool {
	v := p.variable(name)
	for c := range p.declAround(name).Preorder((*ast.Ident)(nil)) {
		if v != nil && p.TypesInfo.Uses[c.Node().(*ast.Ident)] == v && c.ParentEdgeKind() != edge.SelectorExpr_X {
			return true
		}
	}
	return false
}
