package random

// A rule is a template of Go code. In its text,
//
//	$kind   is a variable of that kind, the same one each time; $kind2 may be another
//	$:kind  is a new local variable, in scope in <rest>
//	$s, $T  are the suite and its *testing.T
//	<name>  is one of [expressions], or statements for one of [bodies]
//	#       is a number that the case has nowhere else
//	@(x)    prints x, under a label of its own
//	§       is the number of the case, which keeps its declarations apart
//
// A rule applies where all that it needs is allowed, and its variables exist.
type rule struct {
	needs rights
	text  string
}

// rights say what code may do where it runs. They keep it from crashing under
// testify, and from doing what docs/migrate.md lists under "What can still
// differ". Whatever else differs is a fault of the command.
type rights uint

const (
	useT       rights = 1 << iota // not in cleanups or parallel subtests, where testify's T is the parent's
	stop                          // Fatal or panic: not in setup hooks, or a teardown hook that another follows
	skip                          // only on the test's goroutine
	cleanup                       // only on the test's goroutine, and before its cleanups have begun
	deferral                      // not in every entry function
	subtest                       // not in the hooks of subtests, which would never end
	callStored                    // not in a stored closure, which could call itself
	pause                         // at most one parallel subtest a test, as Go runs several in any order
	panics                        // a case either panics or asks Failed
	askFailed
	setenv // anywhere, unless the entry function is parallel
	inEntry

	inTest = useT | stop | skip | cleanup | deferral | subtest | callStored | panics | askFailed
)

// bodies gives the rights of nested statements: those they keep, and those they gain.
var bodies = map[string]struct{ keep, gain rights }{
	"rest":      {keep: ^rights(0)},
	"same":      {keep: ^pause},
	"alias":     {keep: ^pause}, // it knows the suite by the rule's new variable
	"subtest":   {gain: inTest},
	"raw":       {keep: useT | cleanup | subtest | callStored, gain: deferral},
	"goroutine": {keep: useT | callStored, gain: deferral},
	"late":      {keep: callStored, gain: deferral},
	"stored":    {gain: deferral},
	"check":     {gain: useT | deferral},
}

// types gives the type of each kind of variable.
var types = map[string]string{
	"int": "int", "intptr": "*int", "cell": "cell§", "ptr": "*cell§", "adder": "adder§", "service": "*service§",
	"list": "[]int", "array": "[2]int", "map": "map[int]int", "ptrs": "[]*cell§", "chan": "chan int",
	"func": "func()", "funcs": "[]func()", "check": "func()", "getter": "func() int",
	"ctx": "context.Context", "dir": "string", "env": "string", "t": "*testing.T",
	"buffer": "bytes.Buffer", "writer": "io.Writer", "atomic": "atomic.Int64", "once": "sync.Once",
}

// themes are kinds of variables that have to do with each other.
var themes = [][]string{
	{"int"}, {"int", "int"}, {"int", "intptr"}, {"cell"}, {"ptr"}, {"cell", "ptr"}, {"ptr", "ptr"}, {"cell", "adder"},
	{"cell", "service"}, {"ptr", "service"}, {"int", "service"}, {"cell", "ptrs"}, {"list"}, {"list", "array"},
	{"array", "intptr"}, {"map"}, {"chan"}, {"int", "func"}, {"cell", "func"}, {"int", "funcs"}, {"int", "check"},
	{"int", "getter"}, {"ctx"}, {"dir"}, {"env"}, {"t"}, {"buffer"}, {"buffer", "writer"}, {"atomic"}, {"int", "once"},
}

var expressions = map[string][]rule{
	"num": {
		{0, "#"}, {0, "$int"}, {0, "$int + #"}, {0, "$cell.n"}, {0, "$ptr.get()"}, {0, "len($list)"}, {0, "$map[1]"}, {0, "$array[0]"},
	},
	"cond": {
		{0, "true"}, {0, "false"}, {0, "<num>%2 == 0"}, {0, "$int == 0"}, {0, "$ptr == nil"}, {0, "$service == nil"}, {0, "len($list) > 0"},
	},
}

var reads = []rule{
	{0, "@($int)"},
	{0, "if $intptr != nil {\n@(*$intptr)\n}"},
	{0, "@($cell.n)"},
	{0, "@($cell.get())"},
	{0, "@($cell)"},
	{0, "@($ptr.get())"},
	{0, "if $ptr != nil {\n@($ptr.n)\n}"},
	{0, "@($ptr == &$cell)"},
	{0, "if $adder != nil {\n@($adder.get())\n}"},
	{0, "if $service != nil {\n@($service.cell.get())\n}"},
	{callStored, "$service.serve()"},
	{0, "@($list)"},
	{0, "for _, v := range $list {\n@(v)\n}"},
	{0, "@($array)"},
	{0, "@($map)"},
	{0, "for _, p := range $ptrs {\n@(p.get())\n}"},
	{0, "select {\ncase v := <-$chan:\n@(v)\ndefault:\n}"},
	{callStored, "if $func != nil {\n$func()\n}"},
	{callStored, "for _, f := range $funcs {\nf()\n}"},
	{callStored | useT, "if $check != nil {\n$check()\n}"},
	{callStored, "if $getter != nil {\n@($getter())\n}"},
	{0, "if $ctx != nil {\n@($ctx.Err())\n}"},
	{0, "@(exists§($dir))"},
	{0, "@($env, os.Getenv(\"V\"))"},
	{0, "if $t != nil {\n@($t.Name())\n}"},
	{0, "@($buffer.String())"},
	{0, "@($atomic.Load())"},
}

var writes = []rule{
	{0, "$int = #"},
	{0, "$int = <num>"},
	{0, "$int++"},
	{0, "$int, $int2 = $int2, #"},
	{0, "set§(&$int, #)"},
	{0, "fmt.Sscan(\"#\", &$int)"},
	{0, "$intptr = &$int"},
	{0, "$intptr = &$array[1]"},
	{0, "$intptr = new(int)"},
	{0, "if $intptr == nil {\n$intptr = &$int\n}"},
	{0, "if $intptr != nil {\n*$intptr = #\n}"},
	{0, "$cell = cell§{n: #}"},
	{0, "$cell.n = <num>"},
	{0, "$cell.add(#)"},
	{0, "$ptr = &cell§{n: #}"},
	{0, "$ptr = &$cell"},
	{0, "if $ptr == nil {\n$ptr = &$cell\n}"},
	{0, "$ptr = $ptr2"},
	{0, "$ptr = nil"},
	{0, "$ptr.add(#)"},
	{0, "if $ptr == nil {\n$ptr = new(cell§)\n}"},
	{0, "if $ptr != nil {\n$ptr.n = #\n}"},
	{cleanup, "$ptr = open§($T)"},
	{cleanup, "$ptr = new(cell§)\n$T.Cleanup($ptr.Close)"},
	{cleanup, "watch§($T, &$cell)"},
	{cleanup, "watch§($T, $ptr)"},
	{deferral, "defer $ptr.Close()"},
	{deferral, "defer $cell.add(<num>)"},
	{0, "$adder = &$cell"},
	{0, "$adder = new(cell§)"},
	{0, "if $adder != nil {\n$adder.add(#)\n}"},
	{0, "$service = &service§{cell: &$cell}"},
	{0, "$service = newService§($ptr)"},
	{0, "if $service == nil {\n$service = newService§(&$cell)\n}"},
	{0, "$service = &service§{handler: func() {\n<stored>}}"},
	{0, "if $service != nil {\n$service.cell.add(#)\n}"},
	{0, "if $service != nil {\n$service.handler = func() {\n<stored>}\n}"},
	{0, "$list = append($list, #)"},
	{0, "$list = []int{#}"},
	{0, "$list = $array[:]"},
	{0, "$list = $list[:0]"},
	{0, "if len($list) > 0 {\n$list[0] = #\n}"},
	{0, "$array[0] = #"},
	{0, "$array = [2]int{#, #}"},
	{0, "copy($array[:], []int{#})"},
	{0, "for i := range $array {\n$array[i]++\n}"},
	{0, "$map = map[int]int{}"},
	{0, "if $map == nil {\n$map = map[int]int{}\n}\n$map[1] += #"},
	{0, "delete($map, 1)"},
	{0, "$ptrs = append($ptrs, &$cell)"},
	{0, "$ptrs = nil"},
	{0, "$chan = make(chan int, 2)"},
	{0, "select {\ncase $chan <- #:\ndefault:\n}"},
	{0, "$func = func() {\n<stored>}"},
	{0, "if $func == nil {\n$func = func() {\n<stored>}\n}"},
	{0, "$func = $plain"},
	{0, "$func = $cell.Close"},
	{0, "$funcs = append($funcs, func() {\n<stored>})"},
	{0, "$funcs = nil"},
	{useT, "$check = func() {\n<check>}"},
	{0, "$getter = func() int { return <num> }"},
	{0, "$ctx = context.Background()"},
	{useT | cleanup, "$ctx = $T.Context()"},
	{cleanup, "{\nctx, cancel := context.WithCancel(context.Background())\n$T.Cleanup(cancel)\n$ctx = ctx\n}"},
	{deferral, "{\nvar cancel func()\n$ctx, cancel = context.WithCancel(context.Background())\ndefer cancel()\n}"},
	{0, "if $ctx != nil {\n$ctx = context.WithValue($ctx, #, #)\n}"},
	{cleanup, "$dir = $T.TempDir()"},
	{0, "$dir = \"\""},
	{cleanup | setenv, "$T.Setenv(\"V\", \"#\")"},
	{0, "$env = os.Getenv(\"V\")"},
	{useT, "$t = $T"},
	{0, "$buffer.WriteString(\"#,\")"},
	{0, "fmt.Fprint(&$buffer, \"#,\")"},
	{0, "$buffer.Reset()"},
	{0, "$writer = &$buffer"},
	{0, "if $writer != nil {\nfmt.Fprint($writer, \"#,\")\n}"},
	{0, "$atomic.Add(#)"},
	{0, "$atomic.Store(#)"},
	{0, "$once.Do(func() { $int = # })"},
}

// assertions are what teardown hooks check. Their results depend on whether the
// test's cleanups have run.
var assertions = []rule{
	{useT, "$s.True(<num>%2 == 0)"},
	{useT, "$s.True($ptr.get()%3 != 1)"},
	{useT, "$s.True($cell.n%3 != 1)"},
	{useT, "$s.True($adder == nil || $adder.get()%3 != 1)"},
	{useT, "$s.True($service == nil || $service.cell.get()%3 != 1)"},
	{useT, "$s.True($intptr == nil || *$intptr == 0)"},
	{useT, "$s.True(len($map) == 0)"},
	{useT, "$s.True(len($chan) == 0)"},
	{useT, "$s.True($ctx == nil || $ctx.Err() == nil)"},
	{useT, "$s.True($T.Context().Err() == nil)"},
	{useT, "$s.True($dir == \"\" || exists§($dir))"},
}

// tidying are cleanups that name no field, and reach their state through a local variable.
var tidying = []rule{
	{cleanup, "{\nc := $ptr\n$T.Cleanup(c.Close)\n}"},
	{cleanup, "{\nc := &$cell\n$T.Cleanup(func() { c.add(1) })\n}"},
	{cleanup, "{\nv := newService§($ptr)\n$T.Cleanup(func() { v.cell.Close() })\n}"},
	{cleanup, "if v := $service; v != nil {\n$T.Cleanup(v.cell.Close)\n}"},
	{cleanup, "if a := $adder; a != nil {\n$T.Cleanup(func() { a.add(1) })\n}"},
	{cleanup, "{\np := &$int\n$T.Cleanup(func() { *p++ })\n}"},
	{cleanup, "if p := $intptr; p != nil {\n*p = #\n$T.Cleanup(func() { *p = 0 })\n}"},
	{cleanup, "if m := $map; m != nil {\nm[2] = #\n$T.Cleanup(func() { clear(m) })\n}"},
	{cleanup, "if c := $chan; len(c) < cap(c) {\nc <- #\n$T.Cleanup(func() {\nfor len(c) > 0 {\n<-c\n}\n})\n}"},
}

// failures are planted in tests, which must still fail afterwards.
var failures = []rule{
	{useT, "$s.True(false)"},
	{stop, "$s.Require().True(false)"},
	{useT, "$T.Error()"},
	{stop | panics, "if true {\npanic(#)\n}"},
	{cleanup, "{\nt := $T\nt.Cleanup(t.Fail)\n}"},
}

// resets give a variable a value that owes nothing to its last.
var resets = map[string]rule{
	"int": {0, "$int = #"}, "cell": {0, "$cell = cell§{n: #}"}, "array": {0, "$array = [2]int{#}"}, "buffer": {0, "$buffer = bytes.Buffer{}"},
	"list": {0, "$list = nil"}, "map": {0, "$map = map[int]int{}"}, "ptr": {0, "$ptr = new(cell§)"}, "ctx": {0, "$ctx = context.Background()"},
}

// controls are the rules that nest statements, or change their course.
var controls = []rule{
	{0, "if <cond> {\n<same>}"},
	{0, "if <cond> {\n<same>} else {\n<same>}"},
	{0, "switch {\ncase <cond>:\n<same>case <cond>:\n<same>}"},
	{0, "for range 2 {\n<same>}"},
	{0, "for range $list {\n<same>}"},
	{0, "for i := range 3 {\n<same>if i == 1 {\nbreak\n}\n<same>}"},
	{0, "for range 2 {\nif <cond> {\ncontinue\n}\n<same>}"},
	{0, "_ = (<cond>) && set§(&$int, #)"},
	{0, "if <cond> {\nreturn\n}"},
	{0, "func() {\n<same>}()"},
	{0, "each§(<num>%3, func() {\n<same>})"},
	{0, "{\ndone := make(chan bool)\ngo func() {\ndefer close(done)\n<goroutine>}()\n<-done\n}"},

	{0, "$:int := <num>\n_ = $:int\n<rest>"},
	{0, "$:intptr := &$int\n_ = $:intptr\n<rest>"},
	{0, "$:ptr := &$cell\n_ = $:ptr\n<rest>"},
	{0, "$:ptr := $ptr\n_ = $:ptr\n<rest>"},
	{0, "$:func := func() {\n<stored>}\n<rest>$:func()"},
	{0, "{\nold := $int\ndefer func() { $int = old }()\n}"},

	{deferral, "defer func() {\n<same>}()"},
	{deferral, "defer @(<num>)"},
	{deferral, "defer $helper()"},
	{cleanup, "$T.Cleanup(func() {\n<late>})"},
	{cleanup, "$T.Cleanup(func() {\n<late>})"},
	{cleanup, "$T.Cleanup($plain)"},
	{cleanup, "later§($T, func() {\n<late>})"},

	{subtest, "$s.Run(\"s#\", func() {\n<subtest>})"},
	{subtest, "$s.Run(\"s#\", func() {\n<subtest>})"},
	{subtest, "$s.Run(\"s#\", func() {\n<subtest>})\n$s.Run(\"s#\", func() {\n<subtest>})"},
	{subtest, "@($s.Run(\"s#\", func() {\n<subtest>}))"},
	{subtest, "$s.Run(\"s#\", $helper)"},
	{subtest | deferral, "defer $s.Run(\"s#\", func() {\n<subtest>})"},
	{subtest | deferral, "defer func() {\n$s.Run(\"s#\", func() {\n<subtest>})\n}()"},
	{subtest, "for _, name := range []string{\"a#\", \"b#\"} {\n$s.Run(name, func() {\n<subtest>})\n}"},
	{subtest, "for _, tc := range []struct {\nname string\nsetup func()\n}{\n{\"a#\", func() {\n<subtest>}},\n{\"b#\", func() {\n<subtest>}},\n} {\n$s.Run(tc.name, func() {\ntc.setup()\n<subtest>})\n}"},
	{subtest, "{\nverify := func() {\n<check>}\n$s.Run(\"s#\", func() {\n<subtest>verify()\n})\nverify()\n}"},
	{subtest, "{\nis := $s.Assert()\n$s.Run(\"s#\", func() { is.True(<cond>) })\n}"},
	{useT | subtest, "$T.Run(\"r#\", func(*testing.T) {\n<raw>})"},
	{pause, "$T.Run(\"p#\", func(t *testing.T) {\nt.Parallel()\n<late>})"},

	{useT, "@($T.Name())"},
	{useT | askFailed, "@($T.Failed())"},
	{useT, "$s.True(<cond>)"},
	{stop, "$s.Require().True(<cond>)"},
	{stop | panics, "if <cond> {\npanic(#)\n}"},
	{skip, "if <cond> {\n$T.Skip()\n}"},
	{inEntry | deferral | panics, "defer skipOnPanic§(t)\nif <cond> {\npanic(#)\n}"},
}

// alias is a control that few cases have, since a suite that uses it is left.
var alias = rule{0, "if $:self := $s; $:self != nil {\n<alias>}"}

// support is the declarations that rules name.
var support = map[string]string{
	"cell§":        "type cell§ struct{ n int }",
	"add":          "func (c *cell§) add(n int) {\nif c != nil {\nc.n = 3*c.n + n\n}\n}",
	"get":          "func (c *cell§) get() int {\nif c == nil {\nreturn -1\n}\nreturn c.n\n}",
	"Close":        "func (c *cell§) Close() { c.add(1) }",
	"service§":     "type service§ struct {\ncell *cell§\nhandler func()\n}",
	"serve":        "func (s *service§) serve() {\nif s != nil && s.handler != nil {\ns.handler()\n}\n}",
	"adder§":       "type adder§ interface {\nadd(int)\nget() int\n}",
	"newService§":  "func newService§(c *cell§) *service§ { return &service§{cell: c} }",
	"open§":        "func open§(t testing.TB) *cell§ {\nc := new(cell§)\nt.Cleanup(c.Close)\nreturn c\n}",
	"watch§":       "func watch§(t interface{ Cleanup(func()) }, c *cell§) {\nt.Cleanup(func() { fmt.Println(\"saw watch:\", c.get()) })\n}",
	"later§":       "func later§(t *testing.T, f func()) { t.Cleanup(f) }",
	"set§":         "func set§(p *int, n int) bool {\n*p = n\nreturn true\n}",
	"each§":        "func each§(n int, f func()) {\nfor range n {\nf()\n}\n}",
	"exists§":      "func exists§(name string) bool {\n_, err := os.Stat(name)\nreturn err == nil\n}",
	"skipOnPanic§": "func skipOnPanic§(t *testing.T) {\nif v := recover(); v != nil {\nt.Skip(v)\n}\n}",
}
