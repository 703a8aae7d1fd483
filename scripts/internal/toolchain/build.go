// Package toolchain builds and installs a patched Go.
package toolchain

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
)

// Options selects a toolchain. Only Release is required.
type Options struct {
	Release    string // go1.27, go1.27.3 or go1.x
	Source     release.Source
	Dest       string // by default, a place in the user's cache
	DefaultCPU string // the GOPPC of linux/ppc64 targets when none is set
}

// Ensure returns the GOROOT of the toolchain that o selects, and builds it
// first unless it is up to date. Progress goes to standard error.
func Ensure(ctx context.Context, o Options) (goroot string, err error) {
	pin, s, err := series.Select(o.Release, o.Source)
	if err != nil {
		return "", err
	}
	if _, err := harness.LookupCPU(o.DefaultCPU, harness.POWER8); err != nil && o.DefaultCPU != "" {
		return "", err
	}

	// A source that the user names is checked on every run. Any other
	// release is not even fetched until there is something to build.
	var tree release.Tree
	version, id := pin.Version, s.Hash()
	if o.Source.Path != "" {
		if tree, err = o.Source.Load(ctx, pin); err != nil {
			return "", err
		}
		version, id = tree.Version(), s.ID(pin, tree)
	}

	release.WarnIfUntested(version)

	d, err := newDest(o, version)
	if err != nil {
		return "", err
	}
	stamp := fmt.Sprintf("%s %s/%s GOPPC=%s\n", harness.Label(version, id), runtime.GOOS, runtime.GOARCH, o.DefaultCPU)
	earlier := func(made string) (release.Tree, error) {
		if made == version {
			return o.Source.Load(ctx, pin)
		}
		pin, err := legacyPin(made)
		if err != nil {
			return nil, err
		}
		return release.Source{}.Load(ctx, pin)
	}
	return d.dir, d.update(ctx, stamp, earlier, func(dir string, lock *os.File) error {
		if tree == nil {
			log.Printf("[1/4] obtaining and checking %s", version)
			if tree, err = o.Source.Load(ctx, pin); err != nil {
				return err
			}
		}
		log.Printf("[2/4] applying %d patches and %d new files", len(s.Patches), len(s.Overlay))
		if err := s.Apply(tree); err != nil {
			return err
		}
		if err := tree.Write(dir); err != nil {
			return err
		}
		log.Print("[3/4] generating code")
		if err := s.Generate(ctx, dir, id); err != nil {
			return err
		}
		log.Print("[4/4] running make.bash, which takes a few minutes")
		return makeBash(ctx, dir, o.DefaultCPU, lock)
	})
}

// Open returns the toolchain in goroot or, if that is empty, the one that o selects.
func Open(ctx context.Context, goroot string, o Options) (t harness.Toolchain, err error) {
	if goroot == "" {
		t.Root, err = Ensure(ctx, o)
	} else {
		t.Root, err = filepath.Abs(goroot)
	}
	return t, err
}

func makeBash(ctx context.Context, goroot, cpu string, lock *os.File) error {
	bootstrap, err := bootstrapRoot(ctx)
	if err != nil {
		return err
	}
	cmd := harness.Command(ctx, filepath.Join(goroot, "src"), "bash", "make.bash", "--no-banner")
	cmd.Env = append(cmd.Env, "GOROOT_BOOTSTRAP="+bootstrap, "GOPPC="+cpu)
	cmd.Env = append(cmd.Env, harness.RoomyHeap()...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	// Should this process be killed, the next one waits for make.bash to end.
	cmd.ExtraFiles = []*os.File{lock}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("make.bash: %w", err)
	}
	return os.RemoveAll(filepath.Join(goroot, "pkg", "obj")) // its private build cache
}

// bootstrapRoot returns the GOROOT of the user's Go.
func bootstrapRoot(ctx context.Context) (string, error) {
	out, err := harness.Output(harness.Command(ctx, "/", "go", "env", "GOROOT"))
	return strings.TrimSpace(out), err
}
