package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Toolchain is a patched Go.
type Toolchain struct {
	Root string // its GOROOT, an absolute path
}

// Bin returns the path of one of t's programs.
func (t Toolchain) Bin(name string) string { return filepath.Join(t.Root, "bin", name) }

// Env returns what must be added to the package's Env for programs to find t,
// and to build for cpu without cgo. A nil cpu stands for this machine.
func (t Toolchain) Env(cpu *PPCCPU) []string {
	env := []string{"PATH=" + t.Bin("") + string(filepath.ListSeparator) + os.Getenv("PATH")}
	if cpu != nil {
		env = append(env, "GOOS=linux", "GOARCH=ppc64", "GOPPC="+cpu.Name, "CGO_ENABLED=0")
	}
	return env
}

// Go prepares t's go command to build for cpu, or for this machine if that is nil.
func (t Toolchain) Go(ctx context.Context, cpu *PPCCPU, dir string, args ...string) *exec.Cmd {
	cmd := Command(ctx, dir, t.Bin("go"), args...)
	cmd.Env = append(cmd.Env, t.Env(cpu)...)
	return cmd
}

// Label names a toolchain by its Go release and its patch set: go1.27.3-ppc.HASH.
func Label(version, hash string) string { return version + "-ppc." + hash }

// Label asks t for its label.
func (t Toolchain) Label(ctx context.Context) (string, error) {
	out, err := Output(t.Go(ctx, nil, "/", "env", "GOVERSION", "GOPPCHASH"))
	if err != nil {
		return "", err
	}
	version, hash, _ := strings.Cut(strings.TrimSpace(out), "\n")
	if hash == "" {
		return "", fmt.Errorf("the toolchain in %s has no GOPPCHASH: build one with apply.sh", t.Root)
	}
	return Label(version, hash), nil
}
