package harness

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// kept are the Go variables that say where things come from and go to, and
// change no result. They count in the environment and in the go env file.
var kept = []string{
	"GOCACHE", "GOMODCACHE", "GOPATH", "GOTMPDIR", "GOMAXPROCS",
	"GOPROXY", "GONOPROXY", "GOSUMDB", "GONOSUMDB", "GOPRIVATE", "GOINSECURE", "GOAUTH",
}

// steers reports whether a variable could change what Go's tools, a C compiler
// or QEMU do. Those that start with GOPPC_ are this project's own.
func steers(name string) bool {
	if slices.Contains(kept, name) || strings.HasPrefix(name, "GOPPC_") {
		return false
	}
	return slices.Contains([]string{"CC", "CXX", "FC", "PKG_CONFIG"}, name) ||
		slices.ContainsFunc([]string{"GO", "CGO_", "BOOT_GO_", "CC_FOR_", "CXX_FOR_", "QEMU_"}, func(prefix string) bool {
			return strings.HasPrefix(name, prefix)
		})
}

// Env returns the environment in which the project runs every program: the
// user's, less whatever steers a tool.
func Env() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return steers(name)
	})
	config, _ := os.UserConfigDir()
	file, _ := os.ReadFile(cmp.Or(os.Getenv("GOENV"), filepath.Join(config, "go", "env")))
	for line := range strings.Lines(string(file)) {
		if name, _, _ := strings.Cut(line, "="); slices.Contains(kept, name) && os.Getenv(name) == "" {
			env = append(env, strings.TrimSpace(line))
		}
	}
	return append(env, "GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local")
}
