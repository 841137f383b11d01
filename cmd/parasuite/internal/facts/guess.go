package facts

// This file has the guesses that rest on a name. They stand in for the source of
// other modules, which is not loaded.

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var (
	changing = regexp.MustCompile(`^(Must)?(Add|Advance|Append|Cancel|Clean|Cleanup|Clear|Close|CompareAndDelete|CompareAndSwap|Create|Dec|Del|Delete|Disconnect|Drop|Flush|GracefulStop|Handle|Inc|` +
		`Insert|Kill|LoadAndDelete|LoadOrStore|Mkdir|Pop|Purge|Push|Put|Register|Remove|Rename|Reset|Save|Set|Shutdown|Start|Stop|Store|Swap|Terminate|Truncate|Unmarshal|Update|Write)($|[^a-z])`)
	advancing = regexp.MustCompile(`^\(\*(math/rand(/v2)?\.\w+\)\..*|(bufio|bytes|os|strings)\.\w+\)\.(Next|Read.*|Scan|Seek))$`)
)

// ChangesReceiver guesses whether method changes what it is called on. Reading
// moves a reader along, and so does drawing from a random generator.
func ChangesReceiver(method *types.Func) bool {
	recv := RecvOf(method)
	return model.IsReference(recv) && !IsInert(recv) && (changing.MatchString(method.Name()) || advancing.MatchString(method.FullName()) || IsMock(recv))
}

// IsMock guesses whether a value of type t records its use, as testify's and gomock's mocks do.
func IsMock(t types.Type) bool {
	return model.Named(t) != nil && slices.ContainsFunc([]string{"AssertExpectations", "EXPECT", "RecordCall", "ExpectationsWereMet"}, func(name string) bool {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		return obj != nil
	})
}

// IsInert reports whether any number of tests may share a value of type t.
func IsInert(t types.Type) bool {
	return IsError(t) || model.IsNamed(t, "context", "Context") || model.IsNamed(t, "reflect", "Type") ||
		model.IsNamed(t, "testing", "T", "B", "TB") || model.IsNamed(t, "time", "Location") || model.IsNamed(t, "regexp", "Regexp") ||
		model.IsNamed(t, "sync", "Pool", "Once", "Mutex", "RWMutex") || model.IsNamed(t, "time", "Time") && !model.IsReference(t) ||
		model.IsNamed(t, model.AssertPath, "Assertions") || model.IsNamed(t, model.RequirePath, "Assertions") || model.IsNamed(t, string(model.Parasuite), "Limit")
}

var making = regexp.MustCompile(`^(Must)?(Begin|Clone|Copy|DeepCopy|New)($|[^a-z])`)

// makesNew guesses whether the result of fn is new, and no part of its operands.
func makesNew(fn *types.Func) bool { return making.MatchString(fn.Name()) }

// onlyRegisters guesses whether fn calls none of the functions that its operands hold.
// That is so if it takes HTTP handlers, which wait for a request, or makes something new
// and takes no function.
func onlyRegisters(fn *types.Func) bool {
	takesHandler := false
	for v := range fn.Signature().Params().Variables() {
		t := v.Type()
		if list, ok := t.(*types.Slice); ok {
			t = list.Elem()
		}
		if model.IsNamed(t, "net/http", "Handler") || isFunction(t) && strings.Contains(t.Underlying().String(), "net/http.") {
			takesHandler = true
		} else if isFunction(t) {
			return false
		}
	}
	return makesNew(fn) || takesHandler && !StartsWork(fn)
}

var stateless = regexp.MustCompile(`^(|bufio|bytes|cmp|context|errors|fmt|io|iter|maps|math|math/(big|bits)|net/(netip|url)|path|reflect|regexp|` +
	`slices|sort|strconv|strings|testing|time|(compress|container|crypto|encoding|hash|sync|unicode)(/.*)?|` +
	`github\.com/(stretchr/testify|google/go-cmp)/.*|.*/gomock)$`)

// keepsNothing guesses, from its package, whether fn keeps nothing between calls
// other than in its operands.
func keepsNothing(fn *types.Func) bool { return stateless.MatchString(model.PathOf(fn)) }

var starting = regexp.MustCompile(`^(Listen|Run|Serve|Start|Watch)($|[^a-z])`)

// StartsWork guesses, from its name, whether method begins work that goes on
// after it has returned.
func StartsWork(method *types.Func) bool { return starting.MatchString(method.Name()) }

var (
	recovering  = regexp.MustCompile(`[Rr]ecover|.Panic$`)
	releasing   = regexp.MustCompile(`^(close|Done|Broadcast|[Rr]elease|unlock|[Uu]nlock.+)$`)
	locking     = regexp.MustCompile(`^lock|[^R]Lock|^Lock.|^[Aa]cquire|^CompareAndSwap`)
	waiting     = regexp.MustCompile(`^(Await|Eventually|Wait)|^(Acquire|Lock|RLock)$`)
	takesValues = regexp.MustCompile(`(?i)from(context|ctx)$|^detach|^WithoutCancel$|^WithValue$`)
)

// MayRecover guesses whether a function of that name recovers from a panic.
func MayRecover(name string) bool { return recovering.MatchString(name) }

// MayRelease guesses whether a function of that name lets a waiting test go on.
func MayRelease(name string) bool { return releasing.MatchString(name) }

// MayKeepLock guesses whether a function of that name takes a lock and keeps it.
func MayKeepLock(name string) bool { return locking.MatchString(name) }

// MayWait guesses whether a function of that name waits for another goroutine.
func MayWait(name string) bool { return waiting.MatchString(name) }

// WantsOnlyValues guesses whether fn uses a context only for its values.
func WantsOnlyValues(fn *types.Func) bool { return takesValues.MatchString(fn.Name()) }

// standsForT guesses, from the names of its methods, whether an interface is one for a T.
func standsForT(iface types.Type) bool {
	return slices.ContainsFunc([]string{"FailNow", "Helper", "SkipNow", "Skipf", "TempDir"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(iface, false, nil, name)
		return method != nil
	})
}
