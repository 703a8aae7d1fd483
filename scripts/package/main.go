// This command writes a toolchain as an archive, or the self-test for a board.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
	"goppc/scripts/internal/toolchain"
)

const usage = `usage: scripts/package.sh RELEASE DIR [flags]

Writes a reproducible .tar.gz of the toolchain to DIR, with its checksum, and
prints its path. It unpacks to go/ and needs nothing of the checkout.

  --host CPU            a toolchain that runs on that CPU, and builds for it by default
  --selftest CPU        not a toolchain but one static program that tests a board
  --goroot DIR          start from this toolchain instead of running apply.sh
` + release.SourceUsage

func main() {
	host := flag.String("host", "", "")
	selftest := flag.String("selftest", "", "")
	goroot := flag.String("goroot", "", "")
	source := release.SourceFlags()
	cli.Main("package", usage, 2, func(ctx context.Context, args []string) error {
		if *host != "" && *selftest != "" {
			return errors.New("--host and --selftest each name a file of their own: give one at a time")
		}
		_, s, err := series.Select(args[0], *source)
		var cpu *harness.PPCCPU
		if name := *host + *selftest; err == nil && name != "" {
			cpu, err = harness.LookupCPU(name, harness.POWER8)
		}
		if err == nil {
			err = os.MkdirAll(args[1], 0o777)
		}
		if err != nil {
			return err
		}
		b, err := newBuilder(ctx, *goroot, toolchain.Options{Release: args[0], Source: *source})
		if err != nil {
			return err
		}
		defer os.RemoveAll(b.work)

		var name string
		var data []byte
		switch {
		case *selftest != "":
			name = "goppc-selftest-" + *selftest
			data, err = b.selftest(cpu, s.Overlay)
		case *host != "":
			name = b.label + ".linux-ppc64-" + *host + ".tar.gz"
			data, err = b.archive(cpu)
		default:
			name = b.label + "." + runtime.GOOS + "-" + runtime.GOARCH + ".tar.gz"
			data, err = b.archive(nil)
		}
		if err != nil {
			return err
		}
		file := filepath.Join(args[1], name)
		if err := os.WriteFile(file, data, modeOf(data)); err != nil {
			return err
		}
		if err := os.WriteFile(file+".sha256", fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(data), name), 0o666); err != nil {
			return err
		}
		fmt.Println(file)
		return nil
	})
}

// A builder makes packages from one toolchain.
type builder struct {
	ctx context.Context
	harness.Toolchain
	label string
	work  string // a temporary directory
}

func newBuilder(ctx context.Context, goroot string, o toolchain.Options) (b builder, err error) {
	b.ctx = ctx
	if b.Toolchain, err = toolchain.Open(ctx, goroot, o); err != nil {
		return b, err
	}
	if b.label, err = b.Label(ctx); err != nil {
		return b, err
	}
	b.work, err = os.MkdirTemp("", "goppc-package")
	return b, err
}
