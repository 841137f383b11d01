package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkSignals reports the signals that tests send to their own process, if the
// library takes them for an interrupt or a test that runs at the same time may get them.
func (p *pass) checkSignals() {
	users := usage[string]{}
	for _, r := range p.runs {
		for _, e := range p.unguarded[r] {
			for _, signal := range p.signalsUsedBy(e) {
				for l := range p.lanesOf(r, e) {
					users.add(signal, l, titleOf(r, e))
				}
			}
		}
	}
	for _, r := range p.runs {
		for _, e := range r.Events {
			if signal := p.ownSignal(e); signal != "" && !isSelective(e) {
				p.checkSignal(r, e, signal, users)
			}
		}
	}
}

func (p *pass) checkSignal(r *model.Run, e *model.Event, signal string, users usage[string]) {
	if listener := p.listenerFor(r, signal); listener != "" && !p.isIsolated(r, e.Test) {
		p.blame(e, e.Node, nil, "%s sends %s to the tests' process, so %s stops every suite: do without that%s", calleeText(e.Node), signal, listener, p.orIsolate(r, e))
	} else if other := users.beside(signal, p.lanesOf(r, e)); other != "" {
		p.blame(e, e.Node, nil, "%s sends %s to the whole process, so %s may get it too: %s", calleeText(e.Node), signal, other, p.howToRunAlone(r, e))
	}
}

// listenerFor names what makes the library stop all tests when it gets signal, or returns "".
func (p *pass) listenerFor(r *model.Run, signal string) string {
	if !slices.Contains([]string{"SIGHUP", "SIGINT", "SIGTERM"}, signal) {
		return ""
	}
	if p.options[r].has("HandleInterrupt") {
		return "Options.HandleInterrupt"
	}
	if main, ok := p.Pkg.Scope().Lookup("TestMain").(*types.Func); ok && p.prog.Func(main) != nil &&
		model.Has(p.prog.Func(main).Decl, func(call *ast.CallExpr) bool { return p.calls(call, string(model.Parasuite)+".Main") }) {
		return "suite.Main"
	}
	return ""
}

// signalsUsedBy returns the signals that e listens for, or sends to its own process.
// A test that sends one has code that listens, though that may be out of sight.
func (p *pass) signalsUsedBy(e *model.Event) (signals []string) {
	if signal := p.ownSignal(e); signal != "" {
		return []string{signal}
	}
	if call, ok := e.Node.(*ast.CallExpr); ok && e.Op == model.Call && facts.IsFunc(e.Callee, "os/signal", "Notify", "NotifyContext") {
		for _, arg := range call.Args[1:] {
			signals = append(signals, p.signalName(arg))
		}
	}
	return signals
}

// ownSignal returns the name of the signal that e sends to its own process, or "".
func (p *pass) ownSignal(e *model.Event) string {
	call, ok := e.Node.(*ast.CallExpr)
	switch {
	case !ok || e.Op != model.Call || e.Callee == nil:
	case (facts.IsFunc(e.Callee, "syscall", "Kill") || facts.IsFunc(e.Callee, "golang.org/x/sys/unix", "Kill")) && len(call.Args) == 2 && p.isOwnProcess(call.Args[0]):
		return p.signalName(call.Args[1])
	case facts.IsFunc(e.Callee, "os", "Signal") && len(call.Args) == 1 && p.isOwnProcess(model.Receiver(call)):
		return p.signalName(call.Args[0])
	}
	return ""
}

// isOwnProcess reports whether e is the ID of the running process, or that process.
func (p *pass) isOwnProcess(e ast.Expr) bool {
	e = p.initialValue(e)
	if p.calls(e, "os.FindProcess") {
		e = p.initialValue(e.(*ast.CallExpr).Args[0])
	}
	return p.calls(e, "os.Getpid", "syscall.Getpid", "golang.org/x/sys/unix.Getpid")
}

// signalName returns a name such as SIGINT if e spells one out, and otherwise "".
func (p *pass) signalName(e ast.Expr) string {
	sel, ok := e.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	if obj := p.TypesInfo.Uses[sel.Sel]; model.PathOf(obj) == "os" && obj.Name() == "Interrupt" {
		return "SIGINT"
	} else if _, isConst := obj.(*types.Const); isConst {
		return obj.Name()
	}
	return ""
}
