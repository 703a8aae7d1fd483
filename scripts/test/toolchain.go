package main

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
	"goppc/scripts/internal/toolchain"
)

// A goTree is a toolchain under test.
type goTree struct {
	checkout string
	pin      release.Pin
	series   *series.Series
	harness.Toolchain
	version string // with the patch set's hash
	inputs  inputs
	testDir testDir
}

type cpu = *harness.PPCCPU

// hostCPU stands for the tests that run on this machine, whatever the target.
var hostCPU = &harness.PPCCPU{Name: "host"}

// openToolchain describes the toolchain in root, or builds one if root is empty.
func openToolchain(ctx context.Context, checkout string, pin release.Pin, root string) (*goTree, error) {
	s, err := series.Load(checkout, pin.Minor())
	if err != nil {
		return nil, err
	}
	g := &goTree{checkout: checkout, pin: pin, series: s}
	if g.Toolchain, err = toolchain.Open(ctx, root, toolchain.Options{Release: pin.Version}); err != nil {
		return nil, err
	}
	g.version, err = g.Label(ctx)
	return g, err
}

// command prepares the go command to build for c. It starts in GOROOT/src, where
// no go.mod's language version can change the GODEBUG defaults of std's tests.
func (g *goTree) command(ctx context.Context, c cpu, args ...string) *exec.Cmd {
	if c == hostCPU {
		c = nil
	}
	cmd := g.Go(ctx, c, filepath.Join(g.Root, "src"), args...)
	if c != nil && args[0] != "test" { // a test would inherit them
		cmd.Env = append(cmd.Env, harness.RoomyHeap()...)
	}
	return cmd
}

// list returns the lines that a template of go list gives for std, built for c.
func (g *goTree) list(ctx context.Context, c cpu, template string) ([]string, error) {
	out, err := harness.Output(g.command(ctx, c, "list", "-f", template, "std"))
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' }), err
}
