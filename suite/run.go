package suite

import (
	"testing"

	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/lifecycle"
	"github.com/parasuite/parasuite/internal/selection"
	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/stack"
)

// Pointer is *T, for a struct T that embeds a [Suite] whose shared data is a G,
// or a [Basic], for which G is struct{}. It lets the compiler infer the type arguments of [Run].
type Pointer[T, G any] interface {
	*T
	shares(*G)
}

func (*Suite[T, G]) shares(*G)  {} //nolint:unused // only Pointer needs it
func (*Basic) shares(*struct{}) {} //nolint:unused // likewise

// Run runs each exported method of T whose name starts with "Test" as a subtest
// of t, in name order unless they are shuffled. Call it in either form:
//
//	suite.Run(t, new(OrderSuite))     // needs a Go 1.24 toolchain
//	suite.Run[OrderSuite, Globals](t) // also with a value, and from Go 1.18
//
// The value, or a new T if it is nil or left out, runs SetupSuite, TearDownSuite
// and HandleStats. Every test and subtest starts as a shallow copy of the value
// as it was passed.
//
// Run returns before parallel tests resume and, without Options.TearDownFirst, before
// TearDownSuite. Whatever must outlast the suite belongs in t.Cleanup, registered
// before Run, and not in a defer.
func Run[T, G any, P Pointer[T, G]](t *testing.T, initial ...P) {
	// This body is compiled in the user's package. If it mentioned T, the
	// compiler would write all the assertions once more there, for T's shape.
	var none, value P
	if len(initial) > 0 {
		value = initial[0]
	}
	r := &run{t: t, global: new(G), caller: stack.Caller()}
	if !r.prepare(none, value, len(initial)) {
		return
	}
	level := &r.root.level
	defer r.endBody()
	r.suite.SetUp(r.layout.Name())
	for _, i := range r.choice.Chosen {
		test := r.test(i)
		for n := r.tries(); n > 0 && !test.Started(); n-- {
			level.Run(r.tests[i], test)
		}
	}
}

// A run is one call of Run.
type run struct {
	*suiteType
	suite    *lifecycle.Suite
	t        *testing.T
	caller   stack.PC
	none     any           // a nil instance
	number   int           // among the runs of its type and caller on t
	step     *isolate.Step // nil unless it leads to the test that this process was started for
	root     scope
	original any // the value as it was passed
	global   any // a *G
	options  Options
	stats    *recorder // nil without HandleStats

	settings  selection.Settings
	described selection.Suite
	choice    selection.Choice
	history   *history
	first     bool // it is the first run on t
}

// inUse has the values whose run has not been torn down.
var inUse syncMap[any, struct{}]

// prepare reports whether there is anything to run. It is given a nil instance,
// and the first of the values that were passed to Run.
func (r *run) prepare(none, value any, values int) bool {
	r.none = none
	if r.enter(); !r.findStep() {
		return false
	}
	r.suiteType = typeOf(none, r.global, r.step)
	return r.open(values) && r.adopt(shape.OrNew(value)) && r.choose() && r.configure() && r.arrange() && r.isolate()
}

// open reports whether the call of Run and the suite's type are in order.
func (r *run) open(values int) bool {
	r.root.run = r
	r.suite = lifecycle.Open(&r.root.level, r.t, &r.root, r.hooks)
	if values > 1 {
		r.root.level.Errorf("more than one value was passed to Run: give each a t.Run of its own")
		return false
	}
	return !r.fail(r.errs...)
}

// fail reports errs, and whether there are any.
func (r *run) fail(errs ...error) bool {
	for _, err := range errs {
		r.root.level.Errorf("%v", err)
	}
	return len(errs) > 0
}

// adopt makes value the suite-level instance.
func (r *run) adopt(value any) bool {
	if _, added := inUse.add(value, struct{}{}); !added {
		r.root.level.Errorf("this %s was passed to Run before, and that run has not been torn down: "+
			"give each run a t.Run of its own, or a new value", r.layout.Name())
		return false
	}
	r.original = r.layout.Copy(value)
	r.layout.Detach(value)
	r.root.bind(r.t, value)
	return true
}

func (r *run) configure() bool {
	if r.suite.Has(hook.HandleStats) {
		r.stats = newRecorder()
	}
	if r.suite.Has(hook.SuiteOptions) {
		r.suite.CallOptionsHook()
	}
	if r.step == nil && r.fail(r.options.check(r.layout.Name(), r.tests)...) {
		return false
	}
	err := r.suite.Configure(lifecycle.Options(r.options))
	return err == nil || !r.fail(err)
}

// test returns a new level for a test method.
func (r *run) test(i int) *lifecycle.Level {
	s := r.root.child(r.bodies[i], 0)
	if s.isTable = r.tables[i]; s.isTable {
		return s.level.Table(s, r.tests[i])
	}
	return s.level.Test(s, r.tests[i])
}

// endBody is called when Run returns. If TearDownSuite has run by then, the value may
// be passed to Run again, as in testify.
func (r *run) endBody() {
	r.root.level.EndBody()
	if r.options.TearDownFirst && !r.root.level.HasPausedSubtests() {
		inUse.delete(r.root.instance)
	}
}

// end is called when the suite has been torn down.
func (r *run) end() {
	if r.root.instance != nil {
		inUse.delete(r.root.instance)
	}
	if r.first {
		histories.delete(r.t)
	}
	r.logOrder()
	r.checkValue()
}
