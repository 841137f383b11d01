package load

import (
	"fmt"
	"go/types"
	"go/version"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

const (
	genericsVersion = "go1.18"
	// An older toolchain cannot infer the types in suite.Run.
	inferenceVersion = "go1.24"
)

// writtenOptions are the newest of the options that migrate writes.
var writtenOptions = []string{"Isolate", "Ordered", "TearDownFirst"}

// moduleNeeds says why a module cannot be worked on. Its remedy is one command
// that gets all that the module needs, so that nothing is left to say afterwards.
type moduleNeeds struct {
	cause     string
	goVersion string // of its go line; "" if unknown
	library   string // the argument of go get, if the library is missing or old
}

func (n moduleNeeds) Error() string {
	command := "go get"
	if n.goVersion != "" && version.Compare(n.goVersion, inferenceVersion) < 0 {
		command += " go@1.24.0"
	}
	return strings.TrimSpace(fmt.Sprintf("%s; run:\n\t%s %s", n.cause, command, n.library))
}

func missingLibrary() error {
	needs := moduleNeeds{cause: "the module does not require the library yet", library: string(model.Parasuite)}
	// In a go.work, this lists several modules, and it is not known which will need it.
	out, _ := exec.Command("go", "list", "-mod=readonly", "-m", "-f={{.GoVersion}}").Output()
	if versions := strings.Fields(string(out)); len(versions) == 1 {
		needs.goVersion = "go" + versions[0]
	}
	return needs
}

// checkGoLines finds a module that is too old to use the library at all.
func (w *Workspace) checkGoLines() error {
	for _, root := range w.roots {
		if v := goVersion(root); isLocal(root) && v != "" && version.Compare(v, genericsVersion) < 0 {
			return moduleNeeds{"module " + root.Module.Path + " is too old for generics", v, w.libraryUpgrade()}
		}
	}
	return nil
}

// CheckLibrary returns an error if the library lacks something that migrate writes.
func (w *Workspace) CheckLibrary() error {
	if upgrade := w.libraryUpgrade(); upgrade != "" {
		root := w.roots[slices.IndexFunc(w.roots, isLocal)]
		return moduleNeeds{"the module requires a version of the library that is older than this command needs", goVersion(root), upgrade}
	}
	return nil
}

// libraryUpgrade returns the argument of go get that upgrades the library, or ""
// if that is new enough.
func (w *Workspace) libraryUpgrade() string {
	options := w.Library.Scope().Lookup("Options")
	for _, name := range writtenOptions {
		if options == nil || !slices.ContainsFunc(model.Fields(options.Type()), func(v *types.Var) bool { return v.Name() == name }) {
			return string(model.Parasuite) + "@latest"
		}
	}
	return ""
}

// OldModules returns the modules that have one of the named files, and whose go
// line is below 1.24.
func (w *Workspace) OldModules(files []string) (modules []*packages.Module) {
	for _, root := range w.roots {
		if isLocal(root) && version.Compare(goVersion(root), inferenceVersion) < 0 &&
			slices.ContainsFunc(root.GoFiles, func(name string) bool { return slices.Contains(files, name) }) &&
			!slices.ContainsFunc(modules, func(m *packages.Module) bool { return m.Path == root.Module.Path }) {
			modules = append(modules, root.Module)
		}
	}
	return modules
}
