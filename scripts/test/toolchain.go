package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"goppc/scripts/internal/project"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
	"goppc/scripts/internal/toolchain"
)

// A goTree is a toolchain under test.
type goTree struct {
	checkout string
	pin      release.Pin
	series   *series.Series
	root     string
	version  string // with the patch set's hash, which --resume goes by
	cpus     toolchain.CPUs
	testDir  testDir
}

type cpu = toolchain.CPU

var (
	// hostCPU stands for the tests that run on this machine, whatever the target.
	hostCPU = cpu{Name: "host"}
	// stockCPU gives upstream's code on the processor that it is meant for.
	stockCPU = cpu{Name: "power8", QEMU: []string{"power8"}}
)

// openToolchain describes the toolchain in root, or builds one if root is empty.
func openToolchain(ctx context.Context, checkout string, pin release.Pin, root string) (*goTree, error) {
	s, err := series.Load(checkout, pin.Minor())
	if err != nil {
		return nil, err
	}
	if root == "" {
		root, err = toolchain.Ensure(ctx, toolchain.Options{Release: pin.Version})
	} else {
		root, err = filepath.Abs(root)
	}
	if err != nil {
		return nil, err
	}
	g := &goTree{checkout: checkout, pin: pin, series: s, root: root}
	if g.version, err = toolchain.ReadLabel(ctx, root); err != nil {
		return nil, err
	}
	g.cpus, err = toolchain.ReadCPUs(ctx, root)
	return g, err
}

// command prepares the go command to build for c. It starts in GOROOT/src, where
// no go.mod's language version can change the GODEBUG defaults of std's tests.
func (g *goTree) command(ctx context.Context, c cpu, args ...string) *exec.Cmd {
	bin := filepath.Join(g.root, "bin")
	cmd := project.Command(ctx, filepath.Join(g.root, "src"), filepath.Join(bin, "go"), args...)
	cmd.Env = append(cmd.Env, "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if c.Name != hostCPU.Name {
		cmd.Env = append(cmd.Env, "GOOS=linux", "GOARCH=ppc64", "GOPPC="+c.Name, "CGO_ENABLED=0")
		if args[0] != "test" { // a test would inherit them
			cmd.Env = append(cmd.Env, project.RoomyHeap()...)
		}
	}
	return cmd
}

// list returns the lines that a template of go list gives for std, built for c.
func (g *goTree) list(ctx context.Context, c cpu, template string) ([]string, error) {
	out, err := project.Output(g.command(ctx, c, "list", "-f", template, "std"))
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' }), err
}
