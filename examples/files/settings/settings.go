// Package settings reads files of name=value lines.
package settings

import (
	"fmt"
	"os"
	"strings"
)

// Load returns the settings in a file.
func Load(path string) (map[string]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	for i, line := range strings.Split(string(text), "\n") {
		if name, value, ok := strings.Cut(line, "="); ok {
			settings[strings.TrimSpace(name)] = strings.TrimSpace(value)
		} else if strings.TrimSpace(line) != "" {
			return nil, fmt.Errorf("%s:%d: want name=value", path, i+1)
		}
	}
	return settings, nil
}
