package facts

// This file has every guess that rests on a name. They stand in for the source
// of other modules, which is not loaded.

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var (
	changing = regexp.MustCompile(`^(Must)?(Add|Advance|Append|Clean|Cleanup|Clear|Close|CompareAndDelete|CompareAndSwap|Create|Dec|Del|Delete|Drop|Flush|` +
		`Handle|Inc|Insert|LoadAndDelete|LoadOrStore|Mkdir|Pop|Purge|Push|Put|Register|Remove|Rename|Reset|Save|Set|Start|Stop|Store|Swap|Truncate|Unmarshal(Binary|JSON|Text|YAML)|Update|Write)($|[^a-z])`)
	ending  = regexp.MustCompile(`^(Cancel|Close|Disconnect|GracefulStop|Kill|Shutdown|Stop|Terminate)$`)
	reading = regexp.MustCompile(`^(Next|Read|ReadByte|ReadBytes|ReadLine|ReadRune|ReadString|Scan|Seek)$`)
)

// mayChangeReceiver guesses whether any method of that name changes what it is called on.
func mayChangeReceiver(method *types.Func) bool {
	return changing.MatchString(method.Name()) || ends(method) || reading.MatchString(method.Name()) || isMock(recvOf(method))
}

// changesReceiver guesses whether method changes what it is called on. Reading
// moves a reader along, and so does drawing from a random generator.
func changesReceiver(method *types.Func) bool {
	switch path, recv := model.PathOf(method), recvOf(method); {
	case !model.IsReference(recv) || isInert(recv):
		return false
	case path == "math/rand" || path == "math/rand/v2" || isMock(recv):
		return true
	case path == "database/sql" && (model.IsNamed(recv, path, "Conn", "Stmt") && method.Name() == "Close"):
		return false // It is the test's own, though it came from a shared handle.
	case reading.MatchString(method.Name()):
		return slices.Contains([]string{"bufio", "bytes", "os", "strings"}, path)
	}
	return changing.MatchString(method.Name()) || ends(method)
}

var looking = regexp.MustCompile(`^(Bytes|Cap|Cmp|Equal|Get|Has|Is|Len|Load|Range|String|Text)($|[^a-z])`)

// onlyReads guesses whether method leaves its receiver as it is, though it takes a pointer.
func onlyReads(method *types.Func) bool {
	return looking.MatchString(method.Name()) || model.IsAssertion(method)
}

// ends guesses whether method leaves what it is called on unusable.
func ends(method *types.Func) bool { return ending.MatchString(method.Name()) }

// draws reports whether method takes a number from a random generator.
func draws(method *types.Func) bool {
	return strings.HasPrefix(model.PathOf(method), "math/rand") && method.Name() != "Read" && method.Name() != "Seed"
}

var noop = regexp.MustCompile(`^([Nn]o[Oo]?p|[Dd]iscard)($|[^a-z])`)

// isNoop guesses whether v, which may be nil, holds a value that does nothing.
func isNoop(v *types.Var) bool { return v != nil && noop.MatchString(v.Name()) }

// These match the full names of well-known functions that change what their
// first argument refers to, or fill in one of type any.
var (
	changesFirst = regexp.MustCompile(`^(sync/atomic\.(Add|And|CompareAndSwap|Or|Store|Swap).*|.*/proto\.(Merge|Reset)|` +
		`sort\.(Float64s|Ints|Slice|SliceStable|Sort|Stable|Strings)|slices\.(Compact|Delete|Reverse|Sort|SortStable)(Func)?|maps\.(Copy|DeleteFunc))$`)
	fillsBytes = regexp.MustCompile(`\.Read(At|AtLeast|Full)?$|encoding/binary\..*Put`)
	fills      = regexp.MustCompile(`\.(Decode|Scan|Unmarshal)$`)
)

// changesArgument guesses whether fn changes what its ith argument refers to.
func changesArgument(fn *types.Func, i int) bool {
	params := fn.Signature().Params()
	if params.Len() == 0 || i < 0 || i == 0 && strings.Contains(model.PathOf(fn), "/mapstructure") { // Its Decode takes the input first.
		return false
	}
	t := params.At(min(i, params.Len()-1)).Type()
	if t.String() == "[]byte" {
		return fillsBytes.MatchString(fn.FullName()) && !parses(fn)
	}
	return i == 0 && changesFirst.MatchString(fn.FullName()) || (isAny(t) || isMessage(t)) && fills.MatchString(fn.FullName())
}

// parses guesses whether fn, though named like an io.Reader's method, reads from the
// bytes that it is given: it belongs to an interface, and returns no count.
func parses(fn *types.Func) bool {
	results := fn.Signature().Results()
	return fn.Name() == "Read" && types.IsInterface(recvOf(fn)) && results.Len() == 1 && IsError(results.At(0).Type())
}

// isMock guesses whether a value of type t records its use, as testify's and gomock's mocks do.
func isMock(t types.Type) bool {
	return hasMethod(t, "AssertExpectations", "EXPECT", "RecordCall", "ExpectationsWereMet")
}

// isMessage guesses whether t is a protocol buffer. Functions that take one as
// an interface do not call its Reset.
func isMessage(t types.Type) bool { return hasMethod(t, "ProtoMessage", "ProtoReflect") }

func hasMethod(t types.Type, names ...string) bool {
	return model.Named(t) != nil && slices.ContainsFunc(names, func(name string) bool {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		return obj != nil
	})
}

var (
	making       = regexp.MustCompile(`^(Must)?(Begin|Clone|Copy|DeepCopy|New)($|[^a-z])`)
	callingBack  = regexp.MustCompile(`(?i)^(Do|Each|Eventually|ForEach|Range|Retry.*|Transaction|Until|Update|View|Walk.*|WaitFor.*)$`)
	configuring  = regexp.MustCompile(`^(Must)?(Activate|Deactivate|Register|Reset|Seed|Set|Unregister)($|[^a-z])`)
	connecting   = regexp.MustCompile(`^(Must)?(Connect|Dial|Get|Head|New|Open|Post)`)
	localAddress = regexp.MustCompile(`(^|//|@|\()(localhost|127\.0\.0\.1|\[::1\])?:[1-9][0-9]{1,4}\b`)
	updating     = regexp.MustCompile(`(?i)update|golden|regen|record|snapshot|overwrite`)
)

// patching matches the full names of functions that set up the whole process,
// though their names or their results do not say so.
var patching = regexp.MustCompile(`^(runtime/debug\.Set.*|syscall\.Umask|os/signal\.Ignore|net/http\.Handle(Func)?|.*\.ReplaceGlobals|` +
	`.*/(monkey|gomonkey|mockey|gock|failpoint)(/v\d+|\.v\d+)?\.(Apply|Disable|Enable|Mock|New|Off|Patch).*)$`)

var messageTypes = regexp.MustCompile(`^file_.*_(msg|enum)Types$`)

// describesMessages guesses whether a variable of that name is generated for protocol buffers.
func describesMessages(name string) bool { return messageTypes.MatchString(name) }

// makesNew guesses whether the result of fn is new, and no part of its operands.
func makesNew(fn *types.Func) bool { return making.MatchString(fn.Name()) }

// callsBeforeReturning guesses whether fn is done with its callbacks when it returns.
func callsBeforeReturning(fn *types.Func) bool {
	return model.IsAssertion(fn) || model.LibraryOf(fn) != "" || callingBack.MatchString(fn.Name()) && !isMock(recvOf(fn)) && !model.IsNamed(recvOf(fn), model.PathOf(fn), "Call") ||
		slices.Contains([]string{"bytes", "io/fs", "maps", "path/filepath", "slices", "sort", "strings", "testing"}, model.PathOf(fn))
}

// onlyRegisters guesses whether fn calls none of the functions that its operands
// hold: it makes something new, or takes functions for later, as a router does.
func onlyRegisters(fn *types.Func) bool {
	takesFunc := slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool {
		if list, ok := v.Type().(*types.Slice); ok {
			return isFunction(list.Elem())
		}
		return isFunction(v.Type()) || model.IsNamed(v.Type(), "net/http", "Handler")
	})
	return makesNew(fn) || takesFunc && !callsBeforeReturning(fn) && !StartsWork(fn)
}

// ConfiguresPackage guesses, from its name and its lack of a result, whether a
// function such as log.SetOutput changes its package's own state.
func ConfiguresPackage(fn *types.Func) bool {
	sig := fn.Signature()
	silent := sig.Results().Len() == 0 || sig.Results().Len() == 1 && IsError(sig.Results().At(0).Type())
	if sig.Recv() != nil || IsFunc(fn, "net/http", "SetCookie") || IsFunc(fn, "runtime", "SetFinalizer") {
		return false
	}
	return silent && configuring.MatchString(fn.Name()) && !actsOnArgument(sig) || patching.MatchString(fn.FullName())
}

// actsOnArgument guesses whether a function sets up its first argument, a
// context, a message or a server, and not its package.
func actsOnArgument(sig *types.Signature) bool {
	if sig.Params().Len() == 0 {
		return false
	}
	first := sig.Params().At(0).Type()
	return model.IsNamed(first, "context", "Context") || isMessage(first) || hasMethod(first, "RegisterService")
}

// MakesTemp guesses whether fn makes a temporary file or directory.
func MakesTemp(fn *types.Func) bool {
	return fn != nil && slices.Contains([]string{"TempDir", "TempFile", "MkdirTemp", "CreateTemp"}, fn.Name()) && fn.FullName() != "os.TempDir"
}

// needsSequence guesses whether Go refuses fn in a parallel test.
func needsSequence(fn *types.Func) bool {
	mayBeOfT := isOfT(fn) || types.IsInterface(recvOf(fn)) && fn.Signature().Results().Len() == 0
	return mayBeOfT && (fn.Name() == "Setenv" || fn.Name() == "Chdir") ||
		IsFunc(fn, "testing", "AllocsPerRun") || IsFunc(fn, "testing/cryptotest", "SetGlobalRandom")
}

// pauses guesses whether fn makes a test parallel.
func pauses(fn *types.Func) bool { return fn.Name() == "Parallel" && fn.Signature().Recv() != nil }

// connects guesses whether fn, given an address, connects to it.
func connects(fn *types.Func) bool {
	return connecting.MatchString(fn.Name()) && fn.Name() != "New" && model.PathOf(fn) != "net/http/httptest" && !IsFunc(fn, "net/http", "NewRequest", "NewRequestWithContext")
}

// updatesGoldenFiles guesses whether the environment variable of that name is set only to rewrite golden files.
func updatesGoldenFiles(name string) bool { return updating.MatchString(name) }

var (
	databasePackage = regexp.MustCompile(`^database/sql$|/(sqlx|pgx|pgconn|pgxpool|gorm|bun|go-pg|xorm|gorp|dbr|mongo|redis|go-redis|redigo|gocql|clickhouse-go)(/v\d+)?$`)
	databaseHandle  = regexp.MustCompile(`^(DB|Conn|Pool|Stmt|Session|Engine|Client|ClusterClient|Database|Collection)$`)
	executing       = regexp.MustCompile(`^(Must|Named)?Exec(Context)?$`)
	querying        = regexp.MustCompile(`^(Get|NamedQuery|Query(Row)?x?|Raw|Select)(Context)?$`)
	opening         = regexp.MustCompile(`^(Must)?(Connect|Dial|New|Open)`)
	randomPackage   = regexp.MustCompile(`(^|/)(rand|uuid|go\.uuid|ulid|xid|ksuid|nanoid|gofakeit)(/v\d+)?$`)
)

// isDatabase guesses whether t is a handle of a database, other than a transaction.
func isDatabase(t types.Type) bool {
	named := model.Named(t)
	return named != nil && databaseHandle.MatchString(named.Obj().Name()) && databasePackage.MatchString(model.PathOf(named.Obj()))
}

// isTransaction guesses whether t, which may be nil, is a transaction.
func isTransaction(t types.Type) bool {
	return t != nil && model.Named(t) != nil && model.Named(t).Obj().Name() == "Tx"
}

// usesDatabase guesses whether fn connects to a database, or uses a connection.
func usesDatabase(fn *types.Func) bool {
	if recv := fn.Signature().Recv(); recv != nil {
		return isDatabase(recv.Type()) || isExec(fn)
	}
	return opening.MatchString(fn.Name()) && databasePackage.MatchString(model.PathOf(fn))
}

// isExec guesses whether method runs a statement on a database. It may belong to
// an interface that stands for a handle.
func isExec(method *types.Func) bool {
	if !executing.MatchString(method.Name()) || method.Signature().Recv() == nil {
		return false
	}
	results := method.Signature().Results()
	return databasePackage.MatchString(model.PathOf(method)) ||
		results.Len() > 0 && model.Named(results.At(0).Type()) != nil && databasePackage.MatchString(model.PathOf(model.Named(results.At(0).Type()).Obj()))
}

// isQuery guesses whether method runs SQL for its rows.
func isQuery(method *types.Func) bool {
	return querying.MatchString(method.Name()) && (isDatabase(recvOf(method)) || types.IsInterface(recvOf(method)))
}

// isInMemory guesses whether a data source of that name is new each time that it is opened.
func isInMemory(source string) bool {
	return strings.Contains(source, "memory") || strings.Contains(source, "mock")
}

func beginsTransaction(fn *types.Func) bool {
	return strings.Contains(fn.Name(), "Begin") && isDatabase(recvOf(fn))
}

func commits(fn *types.Func) bool {
	return fn.Name() == "Commit" && databasePackage.MatchString(model.PathOf(fn))
}

// varies guesses whether fn gives another result each time.
func varies(fn *types.Func) bool {
	return randomPackage.MatchString(model.PathOf(fn)) && !strings.Contains(fn.Name(), "Parse") || IsFunc(fn, "time", "Now", "Since")
}

// givesOwnName guesses whether fn gives each test another result: its name, a temporary path, or one at random.
func givesOwnName(fn *types.Func) bool {
	return isOfT(fn) && fn.Name() == "Name" || MakesTemp(fn) || varies(fn) && model.PathOf(fn) != "time" || IsFunc(fn, "time", "UnixNano")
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
