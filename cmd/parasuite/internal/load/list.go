package load

import (
	"errors"
	"fmt"
	"go/version"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

const command = "github.com/parasuite/parasuite/cmd/parasuite"

// listMode lacks NeedCompiledGoFiles and NeedTypesSizes: for either, the go
// command hashes every source file, and runs cgo and the C compiler.
const listMode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps |
	packages.NeedModule | packages.NeedForTest

// list asks the go command for the packages that match patterns, each in the
// form that includes its tests, and for the library.
func list(patterns []string, tags string) (roots []*packages.Package, library *packages.Package, err error) {
	cfg := &packages.Config{Mode: listMode}
	if tags != "" {
		cfg.BuildFlags = []string{"-tags=" + tags}
	}
	if library, err = listLibrary(cfg); err != nil {
		return nil, nil, err
	}
	cfg.Tests = true
	all, err := packages.Load(cfg, patterns...)
	if err == nil && needsCgo(all) {
		cfg.Mode |= packages.NeedCompiledGoFiles
		all, err = packages.Load(cfg, patterns...)
	}
	if err != nil {
		return nil, nil, goError(err)
	}
	if len(all) == 0 {
		return nil, nil, fmt.Errorf("no packages match %s", strings.Join(patterns, " "))
	}
	return withTests(all), library, checkListed(all)
}

// listLibrary finds the library. A vendor directory lacks it for as long as
// nothing imports it, so then cfg is changed to use the module cache.
func listLibrary(cfg *packages.Config) (*packages.Package, error) {
	pkgs, err := packages.Load(cfg, string(model.Parasuite))
	if err != nil || len(listErrors(pkgs)) > 0 {
		cfg.BuildFlags = append(cfg.BuildFlags, "-mod=readonly")
		pkgs, err = packages.Load(cfg, string(model.Parasuite))
	}
	if err != nil {
		return nil, goError(err)
	}
	if len(pkgs) == 0 || len(listErrors(pkgs)) > 0 {
		return nil, missingLibrary()
	}
	return pkgs[0], nil
}

// goError leaves, of an error from [packages.Load], what the go command said.
func goError(err error) error {
	if _, said, ok := strings.Cut(err.Error(), "stderr: "); ok && said != "" {
		return errors.New(strings.TrimSpace(said))
	}
	return err
}

// listModules returns the directories of the main modules: one, or those of a
// go.work file.
func listModules() ([]string, error) {
	out, err := exec.Command("go", "list", "-mod=readonly", "-m", "-f={{.Dir}}").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return nil, err
	}
	dirs := strings.TrimSpace(string(out))
	if dirs == "" {
		return nil, errors.New("there is no go.mod in this directory or above it")
	}
	return strings.Split(dirs, "\n"), nil
}

// CheckToolchain returns an error if the go command, and so its standard library,
// is of a newer release than the type checker in this program.
func CheckToolchain() error {
	// A version may end in the names of experiments.
	theirs, _, _ := strings.Cut(strings.Replace(goEnv("GOVERSION"), "-", " ", 1), " ")
	ours := version.Lang(runtime.Version())
	if ours == "" || version.Compare(version.Lang(theirs), ours) <= 0 {
		return nil
	}
	// The go line of the user's module may have chosen it, and go install ignores that.
	return fmt.Errorf("this program was built with %s and cannot read %s code; install it again:\n\tGOTOOLCHAIN=%s go install %s@latest",
		ours, version.Lang(theirs), theirs, command)
}

func listErrors(pkgs []*packages.Package) (errs []packages.Error) {
	for pkg := range packages.Postorder(pkgs) {
		errs = append(errs, pkg.Errors...)
	}
	return errs
}

func checkListed(pkgs []*packages.Package) error {
	if errs := listErrors(pkgs); len(errs) == 1 && errs[0].Pos == "" {
		return errors.New(errs[0].Msg) // It is about a pattern, and not about code.
	} else if len(errs) > 0 {
		return notCompiling(errs)
	}
	if !slices.ContainsFunc(pkgs, isLocal) {
		return errors.New("the arguments must name packages of the main module, not files or other modules")
	}
	return nil
}

// withTests drops generated test mains, and packages that are also there with
// their test files.
func withTests(pkgs []*packages.Package) []*packages.Package {
	redundant := map[string]bool{}
	for _, pkg := range pkgs {
		if pkg.ForTest != "" {
			redundant[pkg.PkgPath], redundant[pkg.ForTest+".test"] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(pkgs), func(pkg *packages.Package) bool { return redundant[pkg.ID] })
}

func isLocal(pkg *packages.Package) bool { return pkg.Module != nil && pkg.Module.Main }

func isStandard(pkg *packages.Package) bool { return pkg.Module == nil }

func goVersion(pkg *packages.Package) string {
	if pkg.Module == nil || pkg.Module.GoVersion == "" {
		return ""
	}
	return "go" + pkg.Module.GoVersion
}
