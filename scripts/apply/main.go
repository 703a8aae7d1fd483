// Apply patches a Go release and builds it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/toolchain"
)

const usage = `usage: scripts/apply.sh RELEASE [flags]

Builds a Go toolchain that knows GOPPC, and prints its GOROOT.
RELEASE is go1.27 or go1.26 for its pinned point release, go1.x for the newest of those,
or any point release of theirs, such as go1.27.4.

  --dest DIR            install there (default: goppc/ in the user's cache directory);
                        DIR must be new, empty, or made by an earlier run
` + release.SourceUsage + `  --default-cpu CPU     build for CPU whenever the target is linux/ppc64 and GOPPC is unset
` + raceUsage

func main() {
	var o toolchain.Options
	flag.StringVar(&o.Dest, "dest", "", "")
	flag.StringVar(&o.DefaultCPU, "default-cpu", "", "")
	source := release.SourceFlags()
	race := raceFlags()
	cli.Main("apply", usage, 1, func(ctx context.Context, args []string) error {
		o.Release, o.Source = args[0], *source
		goroot, err := race.ensure(ctx, o)
		if err != nil {
			return err
		}
		if err := tryOut(ctx, goroot); err != nil {
			return err
		}
		log.Printf("ready. Next:\n\n\texport PATH='%s/bin':\"$PATH\"\n\tGOPPC=e6500 go build\n\n", strings.ReplaceAll(goroot, `'`, `'\''`))
		fmt.Println(goroot)
		return nil
	})
}

// tryOut builds a small e6500 program with the toolchain, and runs it if QEMU is installed.
func tryOut(ctx context.Context, goroot string) error {
	checkout, err := harness.Root()
	if err != nil {
		return err
	}
	// Naming the wrapper keeps a board of another kind from running the program itself.
	args := []string{"run", "-exec=go_linux_ppc64_exec", "main.go"}
	result := "built an e6500 program and ran it: "
	if _, err := exec.LookPath("qemu-ppc64"); err != nil {
		args = []string{"build", "-o", os.DevNull, "main.go"}
		result = "built an e6500 program; on a PC, install qemu-user to run such programs"
	}
	out, err := harness.Toolchain{Root: goroot}.Go(ctx, harness.LookupPPC("e6500"), filepath.Join(checkout, "testdata", "hello"), args...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("the toolchain in %s fails on a small program: %w\n%s", goroot, err, out)
	}
	log.Print(result, string(out))
	return nil
}
