package load

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// VendorCommand returns the command that updates the packages' vendor
// directory, or "" if they have none.
func (w *Workspace) VendorCommand() string {
	dir, command := w.modules[0], "go mod vendor"
	if work := goEnv("GOWORK"); work != "" && work != "off" {
		dir, command = filepath.Dir(work), "go work vendor"
	}
	if _, err := os.Stat(filepath.Join(dir, "vendor", "modules.txt")); err != nil {
		return ""
	}
	return command
}

// goEnv returns a setting of the go command, or "" if it cannot tell.
func goEnv(name string) string {
	out, _ := exec.Command("go", "env", name).Output()
	return strings.TrimSpace(string(out))
}

// CheckRequirements finds a module that has one of the named files, and that
// requires testify but not the library. It would build only in its go.work.
func (w *Workspace) CheckRequirements(files []string) error {
	for _, root := range w.roots {
		if isLocal(root) && slices.ContainsFunc(root.GoFiles, func(name string) bool { return slices.Contains(files, name) }) {
			if err := checkRequirement(root.Module); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkRequirement(module *packages.Module) error {
	content, err := os.ReadFile(module.GoMod)
	if err != nil {
		return err
	}
	file, err := modfile.ParseLax(module.GoMod, content, nil)
	if err != nil {
		return err
	}
	provides := func(lib model.Library) bool {
		want := path.Dir(string(lib))
		return module.Path == want || slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == want })
	}
	if provides(model.Testify) && !provides(model.Parasuite) {
		return fmt.Errorf("module %s does not require the library yet; run, in %s:\n\tgo get %s", module.Path, module.Dir, model.Parasuite)
	}
	return nil
}
