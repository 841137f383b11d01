package facts

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// changing matches the names of methods that change what they are called on,
// for those whose source is not at hand.
var changing = regexp.MustCompile(`^(Must)?(Add|Advance|Append|Clean|Cleanup|Clear|Close|CompareAndSwap|Create|Del|Delete|Drop|Flush|` +
	`Handle|Inc|Insert|LoadOrStore|Mkdir|Pop|Purge|Push|Put|Register|Remove|Rename|Reset|Save|Set|Start|Stop|Store|Swap|Truncate|Update|Write)($|[^a-z])`)

// isMock reports whether v records its use, as testify's and gomock's mocks do.
func isMock(v *types.Var) bool {
	return v != nil && slices.ContainsFunc([]string{"AssertExpectations", "EXPECT", "RecordCall", "ExpectationsWereMet"}, func(name string) bool {
		obj, _, _ := types.LookupFieldOrMethod(v.Type(), true, nil, name)
		return obj != nil
	})
}

var reading = regexp.MustCompile(`^(Next|Read|ReadByte|ReadBytes|ReadLine|ReadRune|ReadString|Scan|Seek)$`)

var emptying = regexp.MustCompile(`(?i)^\s*(truncate|delete\s+from|drop\s+(table|schema|database))\b`)

var configuring = regexp.MustCompile(`^(Must)?(Activate|Deactivate|Register|Reset|Seed|Set|Unregister)($|[^a-z])`)

// ConfiguresPackage guesses, from its name and its lack of a result, whether a
// function such as log.SetOutput changes its package's own state.
func ConfiguresPackage(fn *types.Func) bool {
	sig := fn.Signature()
	silent := sig.Results().Len() == 0 || sig.Results().Len() == 1 && IsError(sig.Results().At(0).Type())
	return sig.Recv() == nil && silent && configuring.MatchString(fn.Name()) && !IsFunc(fn, "net/http", "SetCookie")
}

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

// MaySkip guesses, from its name and its package's, whether fn skips the T that it is given.
func MaySkip(fn *types.Func) bool {
	return strings.Contains(strings.ToLower(fn.Pkg().Name()+"."+fn.Name()), "skip")
}

// standsForT guesses, from the names of its methods, whether an interface is one for a T.
func standsForT(iface types.Type) bool {
	return slices.ContainsFunc([]string{"FailNow", "Helper", "SkipNow", "Skipf", "TempDir"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(iface, false, nil, name)
		return method != nil
	})
}
