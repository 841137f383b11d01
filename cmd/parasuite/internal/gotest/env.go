package gotest

import (
	"encoding/json"
	"os"
	"strings"
)

// UseDefaultFormats overrides the settings that change the form of what the go
// command prints, for every go command that this process starts.
func UseDefaultFormats() {
	if goFlags, _ := Env("GOFLAGS"); strings.Contains(goFlags, "-json") {
		os.Setenv("GOFLAGS", goFlags+" -json=false")
	}
	if debug := os.Getenv("GODEBUG"); strings.Contains(debug, "gotestjsonbuildtext") {
		os.Setenv("GODEBUG", debug+",gotestjsonbuildtext=0")
	}
}

// Env returns one of the go command's settings, which may also come from go env -w.
func Env(name string) (string, error) {
	out, err := Go("env", "-json", name)
	if err != nil {
		return "", err
	}
	var values map[string]string
	err = json.Unmarshal(out, &values)
	return values[name], err
}
