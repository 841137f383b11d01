package reach

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// unknown stands, in the outline of a string, for a part that is not constant.
const unknown = "…"

// An outliner works out the constant parts of the paths and addresses in a function.
type outliner struct {
	facts *facts.Facts
	fn    *Func
}

// maxDepth is how many variables an outline follows, which ends a cycle of them.
const maxDepth = 4

func (o outliner) outline(e ast.Expr, depth int) string {
	info := o.fn.pkg.Info
	if value := info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	} else if value != nil {
		return value.ExactString()
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return o.outline(e.X, depth) + o.outline(e.Y, depth)
	case *ast.CallExpr:
		return o.call(e, depth)
	case *ast.UnaryExpr:
		return o.address(e.X, depth)
	case *ast.SelectorExpr:
		return o.outline(e.Sel, depth)
	case *ast.Ident:
		if value := o.onlyValue(facts.Variable(info, e)); value != nil && depth < maxDepth {
			return o.outline(value, depth+1)
		}
	}
	return unknown
}

// address spells a literal of a type such as net.TCPAddr as a colon and its port.
func (o outliner) address(e ast.Expr, depth int) string {
	lit, ok := e.(*ast.CompositeLit)
	if !ok || !model.IsNamed(o.fn.pkg.Info.TypeOf(lit), "net", "TCPAddr", "UDPAddr") {
		return unknown
	}
	for _, elt := range lit.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); !ok {
			return unknown
		} else if types.ExprString(kv.Key) == "Port" {
			return ":" + o.outline(kv.Value, depth)
		}
	}
	return ":0"
}

var verb = regexp.MustCompile(`%[dsv]`)

func (o outliner) call(e *ast.CallExpr, depth int) string {
	fn := model.Callee(o.fn.pkg.Info, e)
	joins, formats := facts.IsFunc(fn, "path/filepath", "Join") || facts.IsFunc(fn, "path", "Join"), facts.IsFunc(fn, "fmt", "Sprintf")
	if fn != nil && fn.FullName() == "os.TempDir" {
		return "$TMPDIR"
	} else if !joins && !formats {
		return unknown
	}
	var parts []string
	for _, arg := range e.Args {
		parts = append(parts, o.outline(arg, depth))
	}
	if joins {
		return strings.Join(parts, "/")
	}
	if len(verb.FindAllString(parts[0], -1)) != len(parts)-1 {
		return unknown
	}
	return verb.ReplaceAllStringFunc(parts[0], func(string) string {
		parts = parts[1:]
		return parts[0]
	})
}

// onlyValue returns the value of v, if it is assigned once. In the code under
// test, other packages may assign anything but a local variable.
func (o outliner) onlyValue(v *types.Var) ast.Expr {
	if v == nil || v.Kind() == types.ParamVar || v.Kind() != types.LocalVar && !o.fn.isTest {
		return nil
	}
	var values []ast.Expr
	for _, a := range o.facts.Assignments(o.fn.pkg, v) {
		if a.Value != nil || !a.Initial {
			values = append(values, a.Value)
		}
	}
	if len(values) != 1 {
		return nil
	}
	return values[0]
}

// constantText returns e if it is a constant string, and otherwise "".
func constantText(info *types.Info, e ast.Expr) string {
	if value := info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}
