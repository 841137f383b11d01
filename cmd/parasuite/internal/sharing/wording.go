package sharing

import (
	"fmt"
	"go/token"
	"path/filepath"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// wording turns routes into findings.
type wording struct{ fset *token.FileSet }

// explain says who does what, and where. It returns nil for no route.
func (w wording) explain(route *reach.Route) *Finding {
	if route == nil {
		return nil
	}
	deed, remedy := describe(route.Deed)
	cause := route.From.Name + " " + deed
	if at, from := w.fset.Position(route.Deed.Pos()), w.fset.Position(route.Pos); at.Filename != from.Filename || at.Line != from.Line {
		cause += fmt.Sprintf(" (at %s:%d)", filepath.Base(at.Filename), at.Line)
	}
	return &Finding{route.Pos, cause, remedy}
}

const passSetting = "pass the setting to the code under test instead"

// describe returns a phrase for what d does, and one for how to avoid that.
func describe(d *reach.Deed) (deed, remedy string) {
	verb, name := "may change ", d.Target.Name
	if d.Changes() {
		verb = "changes "
	} else if d.Access == reach.Looked && usesLock(d) {
		verb = "may lock "
	}
	switch d.Kind {
	case reach.UseField:
		return verb + name + ", which all tests share", "make one for each test, in SetupTest"
	case reach.UseGlobal:
		return verb + "the package variable " + name, "pass each test's own value to the code that needs it"
	case reach.UseEnv:
		return verb + name, passSetting
	case reach.UseFile:
		return fmt.Sprintf("changes the file %q", name), "use TempDir"
	case reach.ChangeProcess:
		return "changes the whole process with " + name, passSetting
	case reach.NeedSequence:
		return "calls " + name + ", which needs the process to itself", passSetting
	case reach.MeasureProcess:
		return "calls " + name + ", which would see the other tests", "do that once, in TestMain"
	}
	return phrases[d.Kind][0], phrases[d.Kind][1]
}

var phrases = map[reach.Kind][2]string{
	reach.UseDefaultClient: {"uses the default HTTP client, whose connections are cut when any test closes its server", "use server.Client()"},
	reach.Pause:            {"may call Parallel, which Go allows only once", "call t.Parallel() in the entry function, and nowhere else"},
	reach.RunSuite:         {"runs another suite", "give that suite an entry function of its own"},
	reach.Background:       {"starts a goroutine", "start one for each test, in SetupTest"},
	reach.Serve:            {"starts a server", "start one for each test, in SetupTest"},
	reach.FixedPort:        {"uses a fixed port", "start a server on port 0 for each test"},
	reach.UnknownPort:      {"listens on a port that may be fixed", `give a constant address that ends in ":0"`},
	reach.WriteFile:        {"changes a file that other tests may use", "keep it in a directory from TempDir, called in the test or in SetupTest"},
	reach.Command:          {"runs a command", "if that changes nothing that other tests use, set Parallel by hand"},
	reach.Database:         {"uses a database", "give each test a schema or a transaction of its own, and then set Parallel by hand"},
}
