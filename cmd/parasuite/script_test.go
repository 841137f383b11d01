package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"parasuite": func() {
		testkit.ReadEnv()
		main()
	}})
}

// TestScripts runs each script in a module called example.com/m, which requires
// the library in this checkout.
func TestScripts(t *testing.T) {
	modules, err := testkit.Go("env", "GOMODCACHE")
	if err != nil {
		t.Fatal(err)
	}
	command, err := exec.LookPath("parasuite")
	if err != nil {
		t.Fatal(err)
	}
	vars := append(testkit.Env(t), "GOMODCACHE="+modules, "GOFLAGS=-buildvcs=false", "PARASUITE="+command)
	params := testscript.Params{
		Dir:           "testdata",
		WorkdirRoot:   testkit.StableDir(t),
		UpdateScripts: *update,
		Condition:     condition,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			testkit.WriteModule(env.T().(testing.TB), env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"results":  positive(results),
			"snapshot": positive(snapshot),
			"status":   positive(status),
			"windows":  positive(windows),
		},
	}
	if err := gotooltest.Setup(&params); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, params)
}

// condition adds [ci], for slow steps, and [cgo] to those of package testscript.
func condition(name string) (bool, error) {
	switch name {
	case "ci":
		return testkit.CI, nil
	case "cgo":
		enabled, err := testkit.Go("env", "CGO_ENABLED")
		return enabled == "1" || testkit.CI, err
	}
	return false, errors.New("no such condition")
}

// positive returns a command that refuses "!", which it would otherwise ignore.
func positive(command func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		command(ts, args)
	}
}

// status runs a program, and checks its exit status.
//
//	status N program [args...]
func status(ts *testscript.TestScript, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status is %d, want %s", got, args[0])
	}
}

var sawLine = regexp.MustCompile(`\.go:\d+: (saw .*)`)

// results runs go test. It saves the result of each test, after whatever the
// test logged that starts with "saw".
//
//	results file [go test args...]
func results(ts *testscript.TestScript, args []string) {
	_ = ts.Exec("go", slices.Concat([]string{"test", "-json"}, testkit.QuickBuild, args[1:])...) // Some tests fail on purpose.
	tests := map[string]string{}
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		var e struct{ Action, Package, Test, Output, FailedBuild string }
		ts.Check(json.Unmarshal([]byte(line), &e))
		name := strings.TrimPrefix(e.Package+" "+e.Test, "example.com/m")
		switch saw := sawLine.FindStringSubmatch(e.Output); {
		case e.FailedBuild != "":
			ts.Fatalf("%s does not build", e.FailedBuild)
		case saw != nil:
			tests[name] += " " + saw[1] + ";"
		case e.Test != "" && slices.Contains([]string{"pass", "fail", "skip"}, e.Action):
			tests[name] += " " + e.Action
		}
	}
	if len(tests) == 0 {
		ts.Fatalf("no test ran")
	}
	save(ts, args[0], tests)
}

// snapshot saves the content of the Go and module files below the working directory.
//
//	snapshot file
func snapshot(ts *testscript.TestScript, args []string) {
	files := map[string]string{}
	ts.Check(filepath.WalkDir(ts.MkAbs("."), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && slices.Contains([]string{".go", ".mod", ".sum"}, filepath.Ext(name)) {
			files[name] = "\n" + ts.ReadFile(name)
		}
		return err
	}))
	save(ts, args[0], files)
}

func save(ts *testscript.TestScript, file string, entries map[string]string) {
	var b bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprintf(&b, "%s:%s\n", strings.TrimSpace(name), entries[name])
	}
	ts.Check(os.WriteFile(ts.MkAbs(file), b.Bytes(), 0o600))
}

// windows saves files again with a byte-order mark and CRLF.
//
//	windows file...
func windows(ts *testscript.TestScript, args []string) {
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte("\uFEFF"+strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")), 0o600))
	}
}
