package facts

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// changeCache has the summaries of functions, and what has been learnt from them.
type changeCache struct {
	bodies  map[bodyKey]*Body
	holders map[holderKey]*Holder

	keys         map[types.Type]*typeKey
	methods      map[types.Type]*nameSet
	testFiles    map[*ast.File]bool
	configurable map[*types.Package]bool
	memos        map[token.Pos]bool
	overrides    map[*types.Var]*override
	packageVars  map[*Body][]*types.Var

	// These are built on first use.
	globals map[token.Pos]*global
	loaded  map[string]*model.Package
	entries map[*ast.CallExpr]*model.Entry
}

func newChangeCache() changeCache {
	return changeCache{
		bodies: map[bodyKey]*Body{}, holders: map[holderKey]*Holder{}, keys: map[types.Type]*typeKey{},
		methods: map[types.Type]*nameSet{}, testFiles: map[*ast.File]bool{}, configurable: map[*types.Package]bool{},
		overrides: map[*types.Var]*override{},
		memos:     map[token.Pos]bool{}, packageVars: map[*Body][]*types.Var{},
	}
}

// Assigns reports whether e assigns to the variable that it is on, to a part of
// it, or to something that it refers to.
func Assigns(e *model.Event) bool {
	return e.Op == model.Write || e.Op == model.Update || e.Op == model.Mutate
}
