package facts

import (
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// contents is the types of all that may be reached from a shared variable. It
// tells which paths through the graph of holders that variable's value can take.
//
// An interface counts as holding only the types that were made by the code which
// built the variable. So a variable that holds a value with no state is never
// changed, whatever other implementations of its interface do.
type contents struct {
	builder *Reach
	isUnset func(*types.Var) bool // nil if any variable may be set
	names   map[string]bool       // see typeKey
	named   []*types.Named
	walked  map[string]bool
	changed map[*Body]bool // the answers of changesThrough
}

func newContents(builder *Reach) *contents {
	return &contents{builder: builder, names: map[string]bool{}, walked: map[string]bool{}, changed: map[*Body]bool{}}
}

// contentsOf returns the contents of h for the code of r. The code of setup has
// built h, unless it is a package variable.
func (r *Reach) contentsOf(h *Holder, setup *Reach) *contents {
	if !h.IsPackageVar() {
		return newContents(setup).with(h.typ)
	}
	g := r.x.global(h)
	if len(g.setters) > 0 {
		c := newContents(r) // The setters may be given anything that r makes.
		c.isUnset = r.isUnset
		c.addVariable(h.variable)
		return c
	}
	if g.contents == nil {
		g.contents = newContents(r.x.Reach(nil, r.x.buildersOf(h)...)).with(h.typ)
	}
	return g.contents
}

func (c *contents) with(t types.Type) *contents {
	c.add(t)
	return c
}

func (c *contents) addVariable(v *types.Var) {
	if c.isUnset == nil || !c.isUnset(v) {
		c.add(v.Type())
	}
}

func (c *contents) add(t types.Type) {
	key := c.builder.x.keyOf(t)
	if c.walked[key.full] || isInert(t) {
		return
	}
	c.walked[key.full], c.names[key.name] = true, true
	if named, ok := types.Unalias(t).(*types.Named); ok {
		c.named = append(c.named, named)
		c.addAll(slices.Collect(named.TypeArgs().Types())...)
	}
	c.addParts(t)
}

func (c *contents) addParts(t types.Type) {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for field := range u.Fields() {
			c.addVariable(field)
		}
	case *types.Map:
		c.addAll(u.Key(), u.Elem())
	case interface{ Elem() types.Type }:
		c.add(u.Elem())
	case *types.Interface:
		for _, made := range c.builder.made {
			if c.builder.x.implements(made, u) {
				c.add(made)
			}
		}
	case *types.Signature:
		for _, v := range c.functions(u) {
			c.addKept(v)
		}
	}
}

func (c *contents) addAll(list ...types.Type) {
	for _, t := range list {
		c.add(t)
	}
}

func (c *contents) addKept(v funcValue) {
	if v.once {
		for result := range v.body.signature().Results().Variables() {
			c.add(result.Type())
		}
		return
	}
	for _, h := range v.body.captured {
		c.add(h.variable.Type())
	}
	if v.recv != nil {
		c.add(v.recv)
	}
}

// functions returns the functions that a value of type sig may be.
func (c *contents) functions(sig types.Type) []funcValue {
	return c.builder.values[c.builder.x.keyOf(sig).name]
}

// has reports whether a value of type t may be, or point to, a part of the contents.
func (c *contents) has(t types.Type) bool {
	if t == nil {
		return true
	}
	name := c.builder.x.keyOf(t).name
	return name == "" || c.names[name]
}

// changesThrough reports whether a call of an interface's method may reach one
// without source that changes a part of the contents.
func (c *contents) changesThrough(abstract *Body) bool {
	if _, known := c.changed[abstract]; !known {
		x := c.builder.x
		c.changed[abstract] = slices.ContainsFunc(c.named, func(t *types.Named) bool {
			if !x.implements(t, abstract.iface) || types.IsInterface(t) && !c.isOpaque(t) {
				return false
			}
			method, path := methodOf(t, abstract.fn)
			return method != nil && x.prog.Func(method) == nil && changesReceiver(method) &&
				!slices.ContainsFunc(path, func(f *types.Var) bool { return types.IsInterface(f.Type()) })
		})
	}
	return c.changed[abstract]
}

// hasLockedSource reports whether the contents has a source of random numbers
// with a mutex, which makes a generator safe to share.
func (c *contents) hasLockedSource() bool {
	return slices.ContainsFunc(c.named, func(t *types.Named) bool {
		return hasMethod(t, "Int63", "Uint64") && slices.ContainsFunc(model.Fields(t), func(f *types.Var) bool { return model.IsNamed(f.Type(), "sync", "Mutex") })
	})
}

// isOpaque reports whether values of the interface t come from code without source.
func (c *contents) isOpaque(t *types.Named) bool {
	return len(c.builder.seen) == 0 || c.builder.isMade[t]
}

// isLoaded reports whether the program holds the source of obj's package.
func (x *Facts) isLoaded(obj types.Object) bool {
	if x.loaded == nil {
		x.loaded = map[string]*model.Package{}
		for _, pkg := range x.prog.Packages {
			x.loaded[pkg.Types.Path()] = pkg
		}
	}
	return x.loaded[model.PathOf(obj)] != nil
}
