package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// An Effect is something that code does, and that other tests may notice.
type Effect struct {
	Kind   Kind
	Target *Holder     // what it changes or uses, if other code can name that
	Dir    *Holder     // for a WriteFile, the field with which the path begins, if any
	Callee *types.Func // the function without source that does it, if any

	site
	object types.Type // for a Change, the type of what is written; nil if unknown
	whole  bool       // the Change is to the variable itself, and not to what that refers to
	via    *Body      // for a Change that is only guessed, the interface's method
	ends   bool       // the Change closes, stops or cancels
	draws  bool       // the Change is to a random generator
	memo   *types.Var // for a Change of a sync.Map, the variable that is the map
}

// A Kind is a kind of [Effect].
type Kind int

// The kinds. The first four have a shared variable as their target.
const (
	Change Kind = iota + 1 // changes the variable, or what it refers to
	Use                    // names the variable
	Exec                   // runs a statement on a database, other than for a schema of the test's own
	Begin                  // begins a transaction

	ChangeProcess    // changes the environment or the working directory
	ConfigurePackage // calls a function such as log.SetOutput
	NeedSequence     // calls a function that Go refuses in a parallel test
	MeasureProcess   // counts goroutines or memory
	Signal           // sends a signal, perhaps to its own process
	Pause            // calls Parallel on a T
	RunSuite         // calls either library's Run
	Listen           // listens on a fixed port
	Dial             // connects to a fixed address
	WriteFixedFile   // changes a file whose path begins with a constant
	WriteFile        // changes any other file
	ReadFile
	MakeTemp    // makes a temporary file or directory
	UseDatabase // connects to a database, or uses a connection
	EmptyTable  // has SQL that removes rows wholesale
	DeleteRows  // has SQL that removes some rows
	Commit      // commits a transaction
	Vary        // reads the clock, the environment or random numbers

	callsUnseen // calls a method without source; object is its receiver
	appends     // appends to a slice, whose type is object
	callsValue  // calls a function value; object is its type
)

// Pos returns the position of the code that has the effect.
func (e *Effect) Pos() token.Pos { return e.pos }

// IsAssignment reports whether e changes its target itself, and not what that refers to.
func (e *Effect) IsAssignment() bool { return e.whole }

// Ends reports whether e closes, stops or cancels something, which no cleanup undoes.
func (e *Effect) Ends() bool { return e.ends }

// HasUnseenUsers reports whether code may notice e without naming its target: e
// ends something, sets a flag, or changes a variable of another module.
func (e *Effect) HasUnseenUsers() bool {
	return e.ends || IsFunc(e.Callee, "flag", "Set") || e.Kind == Change && e.Target.unseen
}

func (e *Effect) changesFile() bool { return e.Kind == WriteFile || e.Kind == WriteFixedFile }

// Files returns the holder that stands for all files.
func (x *Facts) Files() *Holder { return x.named("files") }

func (x *Facts) process() *Holder { return x.named("the environment or the working directory") }

func (x *Facts) packageOf(fn *types.Func) *Holder { return x.named("package " + model.PathOf(fn)) }

// noteEffects notes what a call of a function without source does.
func (r *reader) noteEffects(call *ast.CallExpr, t target) {
	if changesFile(r.info, t.fn, call) && len(call.Args) > 0 {
		r.noteWrite(call, call.Args[0])
	} else if kind, target := r.classify(call, t.fn); kind != 0 {
		r.in.effects = append(r.in.effects, &Effect{Kind: kind, Target: target, Callee: t.fn, site: r.at(call)})
	}
	if ReadsProcess(t.fn) || ReadsFile(t.fn) || IsFunc(t.fn, "os/exec", "Command", "CommandContext") {
		r.use(call, r.process())
	}
	if ReadsFile(t.fn) {
		r.use(call, r.Files())
	}
	if t.recvType == nil && t.fn.Pkg() != nil && r.canBeConfigured(t.fn.Pkg()) {
		r.use(call, r.packageOf(t.fn))
	}
	if entry := r.entryAt(call); entry != nil {
		r.runSuite(entry)
	}
}

func (r *reader) classify(call *ast.CallExpr, fn *types.Func) (Kind, *Holder) {
	switch {
	case ChangesProcess(fn):
		return ChangeProcess, r.process()
	case changesFile(r.info, fn, call):
		return WriteFile, r.Files()
	case sendsSignal(fn):
		return Signal, r.named("package os/signal")
	case ConfiguresPackage(fn) && !r.isLoaded(fn):
		return ConfigurePackage, r.packageOf(fn)
	case ReadsFile(fn):
		return ReadFile, r.Files()
	case listensOnFixedPort(r.info, fn, call):
		return Listen, nil
	case dialsFixedAddress(r.info, fn, call):
		return Dial, nil
	}
	return kindOf(fn), nil
}

// kindOf returns the kind of effect that fn has whatever its arguments, or 0.
func kindOf(fn *types.Func) Kind {
	switch {
	case needsSequence(fn):
		return NeedSequence
	case measuresProcess(fn):
		return MeasureProcess
	case pauses(fn):
		return Pause
	case model.LibraryOf(fn) != "" && fn.Name() == "Run" && !model.StartsSubtest(fn):
		return RunSuite
	case MakesTemp(fn):
		return MakeTemp
	case commits(fn):
		return Commit
	case usesDatabase(fn):
		return UseDatabase
	case varies(fn) || ReadsProcess(fn):
		return Vary
	}
	return 0
}

// canBeConfigured reports whether pkg has a function such as log.SetOutput.
func (x *Facts) canBeConfigured(pkg *types.Package) bool {
	if _, known := x.configurable[pkg]; !known {
		x.configurable[pkg] = slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
			fn, ok := pkg.Scope().Lookup(name).(*types.Func)
			return ok && ConfiguresPackage(fn)
		})
	}
	return x.configurable[pkg]
}

func (x *Facts) entryAt(call *ast.CallExpr) *model.Entry {
	if x.entries == nil {
		x.entries = map[*ast.CallExpr]*model.Entry{}
		for _, e := range x.prog.Entries {
			x.entries[e.Call] = e
		}
	}
	return x.entries[call]
}

// runSuite notes the hooks and tests that e runs. If its suite is unknown, it
// may be any that the package declares and that nothing else is seen to run.
func (r *reader) runSuite(e *model.Entry) {
	suites := []*model.Suite{e.Suite}
	if e.Suite == nil {
		suites = slices.DeleteFunc(slices.Clone(r.prog.Suites), func(s *model.Suite) bool { return s.Pkg != e.Pkg || len(s.Entries) > 0 })
	}
	for _, s := range suites {
		for _, m := range r.prog.Methods(s) {
			if b := r.Body(m.Obj); b != nil && model.IsCalledByRun(b.Name) {
				call := callTo{b, e.Call.Pos(), r.mode | inner}
				if model.HookNamed(b.Name).Teardown {
					call.mode |= late
				}
				r.in.calls = append(r.in.calls, call)
			}
		}
	}
}
