package reach

// This file has the guesses that rest on a name. They stand in for the source
// of other modules, which is not loaded.

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A foreignCall is a call of a function whose source the program lacks.
type foreignCall struct {
	call *ast.CallExpr
	fn   *types.Func
	in   outliner // of the function that makes the call
}

// kindsByName gives the kinds of the well-known functions, by their full names.
var kindsByName = []struct {
	kind Kind
	name *regexp.Regexp
}{
	{ChangeProcess, regexp.MustCompile(`^(os\.Chdir|runtime/debug\.Set.*|(syscall|.*/unix)\.(Kill|Umask)|.*/(go)?(monkey|mockey|gock)\b.*|os/signal\..*|\(\*os\.Process\)\.Signal|net/http\.Handle(Func)?|.*\.ReplaceGlobals)$`)},
	{AddCleanup, regexp.MustCompile(`^\(.*\)\.Cleanup$`)},
	{NeedSequence, regexp.MustCompile(`^(\(.*\)\.(Setenv|Chdir)|testing\.AllocsPerRun|testing/cryptotest\.SetGlobalRandom)$`)},
	{MeasureProcess, regexp.MustCompile(`^(runtime\.(NumGoroutine|ReadMemStats)|.*/goleak\.(VerifyNone|Find))$`)},
	{UseDefaultClient, regexp.MustCompile(`^net/http\.(Get|Head|Post|PostForm)$`)},
	{Post, regexp.MustCompile(`^(net/http|\(\*net/http\.Client\))\.Post(Form)?$`)},
	{Pause, regexp.MustCompile(`\)\.Parallel$`)},
	{Background, regexp.MustCompile(`^time\.AfterFunc$`)},
	{Serve, regexp.MustCompile(`^net/http/httptest\.New.*Server$`)},
	{MakeTemp, regexp.MustCompile(`(\)\.TempDir|ioutil\.Temp(Dir|File)|\.(Mkdir|Create)Temp)$`)},
	{Command, regexp.MustCompile(`^(os/exec\.Command(Context)?|os\.StartProcess)$`)},
	{FakeDatabase, regexp.MustCompile(`(sql|pgx|redis)mock(/v\d+)?\.New`)},
}

// namedKinds returns the kinds of deed that fn does whatever its arguments.
func namedKinds(fn *types.Func) (kinds []Kind) {
	name := fn.FullName()
	for _, k := range kindsByName {
		if k.name.MatchString(name) {
			kinds = append(kinds, k.kind)
		}
	}
	if configuresPackage(fn) {
		kinds = append(kinds, ChangeProcess)
	}
	if usesDatabase(fn) {
		kinds = append(kinds, Database)
	}
	return kinds
}

// environment is the target of [UseEnv].
var environment = Target{Name: "the environment"}

// deeds returns what the call does, given the [namedKinds] of its function.
func (c foreignCall) deeds(kinds []Kind) (deeds []Deed) {
	switch {
	case facts.IsFunc(c.fn, "os", "Setenv", "Unsetenv", "Clearenv"):
		return []Deed{{Kind: UseEnv, Target: environment, Key: c.key(), Access: Changed}}
	case facts.ReadsProcess(c.fn):
		return []Deed{{Kind: UseEnv, Target: environment, Key: c.key()}}
	case changesFile(c.fn) && !c.opensToRead():
		return c.changedFiles()
	case readsFile(c.fn):
		return slices.DeleteFunc([]Deed{c.file(c.firstText(), Looked)}, func(d Deed) bool { return d.Kind != UseFile })
	}
	for _, kind := range slices.Concat(kinds, c.network()) {
		deeds = append(deeds, Deed{Kind: kind, Target: Target{Name: shortName(c.fn)}})
	}
	return deeds
}

func shortName(fn *types.Func) string {
	if fn.Signature().Recv() != nil || fn.Pkg() == nil {
		return fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}

// firstText returns the outline of the call's first string, or unknown.
func (c foreignCall) firstText() string {
	i := slices.IndexFunc(c.call.Args, func(arg ast.Expr) bool {
		basic, ok := c.in.fn.pkg.Info.TypeOf(arg).Underlying().(*types.Basic)
		return ok && basic.Info()&types.IsString != 0
	})
	if i < 0 {
		return unknown
	}
	return c.in.outline(c.call.Args[i], 0)
}

// key returns the name of the variable of the environment that the call is about, or "".
func (c foreignCall) key() string {
	if text := c.firstText(); !strings.Contains(text, unknown) && c.fn.Name() != "ExpandEnv" {
		return text
	}
	return ""
}

func (c foreignCall) changedFiles() (deeds []Deed) {
	if !facts.IsFunc(c.fn, "os", "Link", "Symlink") {
		deeds = append(deeds, c.file(c.firstText(), Changed))
	}
	if facts.IsFunc(c.fn, "os", "Link", "Rename", "Symlink") && len(c.call.Args) == 2 {
		deeds = append(deeds, c.file(c.in.outline(c.call.Args[1], 0), Changed))
	}
	return deeds
}

func (foreignCall) file(path string, access Access) Deed {
	if start, _, varies := strings.Cut(path, unknown); varies {
		return Deed{Kind: WriteFile, Target: Target{Name: start}}
	}
	return Deed{Kind: UseFile, Target: Target{Name: path}, Access: access}
}

func (c foreignCall) opensToRead() bool {
	if c.fn.Name() != "OpenFile" || len(c.call.Args) < 2 {
		return false
	}
	flags := c.in.fn.pkg.Info.Types[c.call.Args[1]].Value
	return flags != nil && constant.Sign(flags) == 0
}

var (
	listening    = regexp.MustCompile(`^(net|crypto/tls|net/http)\.Listen`)
	connecting   = regexp.MustCompile(`^(Must)?(Connect|Dial|Get|Head|Listen|New.*Client|Open|Post|Run|Serve|Start)`)
	fixedAddress = regexp.MustCompile(`(^|//|@|\()(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])?:[1-9][0-9]{1,4}\b`)
)

// network returns what the call does with ports.
func (c foreignCall) network() []Kind {
	if !connecting.MatchString(c.fn.Name()) || model.IsLibrary(c.fn) || model.LibraryOf(c.fn) != "" {
		return nil
	}
	listens := listening.MatchString(c.fn.FullName()) || strings.HasPrefix(c.fn.Name(), "ListenAndServe")
	var texts []string
	for _, arg := range c.call.Args {
		texts = append(texts, c.in.outline(arg, 0))
	}
	switch {
	case slices.ContainsFunc(texts, fixedAddress.MatchString):
		return []Kind{FixedPort}
	case !listens:
		return nil
	case len(texts) == 2 && texts[0] == "unix" && !strings.Contains(texts[1], unknown):
		return []Kind{FixedPort}
	case slices.ContainsFunc(texts, func(text string) bool { return strings.HasSuffix(text, ":0") || text == "unix" }):
		return []Kind{Serve}
	}
	return []Kind{Serve, UnknownPort}
}

// kindOfText returns the kind of deed that a constant in test code hints at, or 0.
func kindOfText(text string) Kind {
	switch {
	case text == "POST" || text == "PUT" || text == "PATCH" || text == "DELETE":
		return Post
	case strings.HasPrefix(text, "file:") && strings.Contains(text, "cache=shared") && !strings.Contains(text, "%"):
		return 0 // With a fixed name, that is one database for the whole process.
	case strings.Contains(text, ":memory:") || strings.Contains(text, "mode=memory"):
		return FakeDatabase
	}
	return 0
}

// changesFile reports whether fn may create, write or remove a file.
func changesFile(fn *types.Func) bool {
	return fn.Signature().Recv() == nil && (facts.IsFunc(fn, "io/ioutil", "WriteFile") ||
		facts.IsFunc(fn, "os", "Chmod", "CopyFS", "Create", "Link", "Mkdir", "MkdirAll", "OpenFile", "Remove", "RemoveAll", "Rename", "Symlink", "Truncate", "WriteFile"))
}

func readsFile(fn *types.Func) bool {
	return facts.IsFunc(fn, "io/ioutil", "ReadDir", "ReadFile") || facts.IsFunc(fn, "os", "Lstat", "Open", "OpenFile", "ReadDir", "ReadFile", "Stat") ||
		model.IsAssertion(fn) && strings.Contains(fn.Name(), "Exists")
}

var configuring = regexp.MustCompile(`^(Must)?(Activate|Deactivate|Disable|Enable|Off|Patch|Register|Reset|Seed|Set|Unregister)($|[^a-z])`)

// configuresPackage guesses whether a function such as log.SetOutput changes its
// package's own state, from its name and its lack of a result.
func configuresPackage(fn *types.Func) bool {
	sig := fn.Signature()
	silent := sig.Results().Len() == 0 || sig.Results().Len() == 1 && facts.IsError(sig.Results().At(0).Type())
	return sig.Recv() == nil && configuring.MatchString(fn.Name()) && (silent || strings.HasPrefix(fn.Name(), "Patch")) &&
		!facts.IsFunc(fn, "net/http", "SetCookie") && !facts.IsFunc(fn, "runtime", "SetFinalizer")
}

var (
	databasePackage = regexp.MustCompile(`^database/sql$|/(sqlx|pgx|pgconn|pgxpool|gorm|bun|go-pg|xorm|gorp|dbr|mongo|redis|go-redis|redigo|gocql|clickhouse-go)(/v\d+)?$`)
	databaseHandle  = regexp.MustCompile(`^(DB|Tx|Conn|Pool|Stmt|Session|Engine|Client|ClusterClient|Database|Collection|cmdable)$`)
	opening         = regexp.MustCompile(`^(Must)?(Connect|Dial|New($|.*(Client|Cluster|DB|Engine|Pool|Config))|Open)`)
)

// usesDatabase guesses whether fn connects to a database, or uses a connection.
func usesDatabase(fn *types.Func) bool {
	if !databasePackage.MatchString(model.PathOf(fn)) {
		return false
	} else if named := model.Named(facts.RecvOf(fn)); named != nil {
		return databaseHandle.MatchString(named.Obj().Name())
	}
	return opening.MatchString(fn.Name())
}

var looking = regexp.MustCompile(`^(Bytes|Cap|Cmp|Equal|Get|Has|Is|Len|Load|Range|String|Text)($|[^a-z])`)

// onlyReads guesses whether method leaves its receiver as it is, though it takes a pointer.
func onlyReads(method *types.Func) bool { return looking.MatchString(method.Name()) }

var (
	changesFirst = regexp.MustCompile(`^(sync/atomic\.(Add|And|CompareAndSwap|Or|Store|Swap).*|fmt\.Fprint.*|io\.(Copy|WriteString)|` +
		`sort\.(Float64s|Ints|Slice|SliceStable|Sort|Stable|Strings)|slices\.(Compact|Delete|Reverse|Sort|SortStable)(Func)?|maps\.(Copy|DeleteFunc))$`)
	fills   = regexp.MustCompile(`^(Decode|Scan|Unmarshal)$`)
	reading = regexp.MustCompile(`^(errors|fmt|strconv|strings|unicode)\.|^(bytes|maps|slices|sort)\.(Compare|Contains|Equal|Has|Index|.*Sorted$)|^reflect\.(DeepEqual|TypeOf)$|\.Marshal$|\)\.Logf?$`)
)

// changesArgument guesses whether fn changes what its ith argument refers to or names.
func changesArgument(fn *types.Func, i int) bool {
	return i == 0 && (changesFirst.MatchString(fn.FullName()) || changesFile(fn) && fn.Name() != "OpenFile") ||
		i >= fn.Signature().Params().Len()-1 && fills.MatchString(fn.Name())
}

// onlyReadsArguments guesses whether fn neither changes nor keeps its arguments.
func onlyReadsArguments(fn *types.Func) bool {
	return model.IsAssertion(fn) || reading.MatchString(fn.FullName())
}

// isStream reports whether v is os.Stderr or the like, to which any number of tests may write.
func isStream(v *types.Var) bool {
	return slices.Contains([]string{"crypto/rand", "io", "io/ioutil", "os"}, model.PathOf(v)) && v.Name() != "Args"
}

func isDefaultClient(v *types.Var) bool {
	return model.PathOf(v) == "net/http" && (v.Name() == "DefaultClient" || v.Name() == "DefaultTransport")
}

// runsOnce reports whether fn, which may be nil, calls its callback once in each process.
func runsOnce(fn *types.Func) bool {
	return facts.IsFunc(fn, "sync", "Do", "OnceFunc", "OnceValue", "OnceValues") || facts.IsFunc(fn, string(model.Parasuite), "NewFixture")
}
