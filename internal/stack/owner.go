package stack

import (
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// The directories that hold this module and the standard library. The second is
// "." in a binary built with -trimpath, and as short as "src" under Bazel.
var moduleDir, standardDir = func() (string, string) {
	s := Current()
	return path.Join(s[0].File, "../../.."), path.Join(s[len(s)-1].File, "../..")
}()

var testifyPath = path.Dir(PackageOf(assert.New)) + "/"

// isOurs goes by file, because a closure that is inlined into the user's
// function takes that function's name.
func isOurs(f runtime.Frame) bool {
	return hasPrefix(f.File, moduleDir+"/suite/", moduleDir+"/internal/") && !strings.HasSuffix(f.File, "_test.go")
}

func isUser(f runtime.Frame) bool {
	return !isOurs(f) && !isStandard(f) && f.File != unofficial.Generated && !hasPrefix(f.Function, "runtime.", "testing.", testifyPath)
}

// IsUserFile reports whether file is neither the library's nor Go's. Where the
// name alone does not tell, a call in s may.
func (s Stack) IsUserFile(file string) bool {
	if i := s.index(func(f runtime.Frame) bool { return f.File == file }); i < len(s) {
		return isUser(s[i])
	}
	unknown := runtime.Frame{File: file}
	return !isOurs(unknown) && (!filepath.IsAbs(standardDir) || !isStandard(unknown))
}

func isStandard(f runtime.Frame) bool {
	if standardDir != "." && !strings.HasPrefix(f.File, standardDir+"/") || strings.HasSuffix(f.File, "_test.go") {
		return false
	}
	if filepath.IsAbs(standardDir) {
		return true
	}
	// The user's files may lie there too. Of import paths, only the standard
	// library's and the main module's may begin without a host.
	root, _, nested := strings.Cut(f.Function, "/")
	hasHost := nested && strings.Contains(root, ".") || strings.Contains(root, "%2e") // a dot in the last element
	return !hasHost && !inMainModule(f.Function)
}

func inMainModule(function string) bool {
	info, ok := debug.ReadBuildInfo()
	return ok && hasPrefix(function, info.Main.Path+"/", info.Main.Path+".")
}
