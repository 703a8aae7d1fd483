// Lint runs gofmt, go vet, staticcheck and shellcheck on all of the project's code.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/debian"
	"goppc/scripts/internal/toolchain"
)

const usage = `usage: scripts/lint.sh [--goroot DIR]

Runs gofmt, go vet, staticcheck and shellcheck on the project's code. The overlay
is checked inside built toolchains, and what they find in upstream's files is dropped.

  --goroot DIR  use this toolchain of the newest release, build none, and pass
                over the files that only an older release selects
`

const staticcheckModule = "honnef.co/go/tools/cmd/staticcheck@v0.8.2"

type linter struct {
	ctx context.Context
	harness.Toolchain
	staticcheck string
	findings    int
}

func main() {
	goroot := flag.String("goroot", "", "")
	cli.Main("lint", usage, 0, func(ctx context.Context, _ []string) error {
		checkout, err := harness.Root()
		if err != nil {
			return err
		}
		l, err := newLinter(ctx, *goroot)
		if err != nil {
			return err
		}

		scripts, err := filepath.Glob(filepath.Join(checkout, "scripts", "*.sh"))
		if err != nil {
			return err
		}
		l.report(l.command(checkout, nil, "shellcheck", append(scripts, ".ci/run")...), nil)
		disguised, err := fs.Glob(os.DirFS(checkout), "patches/overlay/src/"+standIns+"/*.go.txt")
		if err != nil {
			return err
		}
		l.report(l.command(checkout, nil, l.Bin("gofmt"), append([]string{"-l", "."}, disguised...)...), nil)

		e6500 := []string{"GOPPC=e6500"}
		l.analyze(checkout, nil, nil, "./...")
		l.analyze(checkout, e6500, nil, "./testdata/codegen", "./testdata/hello", "./testdata/process", "./testdata/misaligned", "./testdata/race", "./testdata/random", "./testdata/started", "./testdata/unwind")
		l.analyze(checkout+"/testdata/cgo", []string{"CGO_ENABLED=1"}, nil, "./...")
		for _, module := range []string{"bench", "secrets", "start", "target"} {
			l.analyze(filepath.Join(checkout, "testdata", module), e6500, nil, "./...")
		}
		l.analyze(checkout+"/scripts/selftest", e6500, nil, "./...")
		l.analyze(checkout+"/testdata/sqlite", nil, nil, "./...")
		l.analyze(checkout+"/testdata/wycheproof", nil, nil, "./...")
		if err := l.overlay(*goroot == ""); err != nil {
			return err
		}
		if l.findings > 0 {
			return fmt.Errorf("%d findings", l.findings)
		}
		log.Print("no findings")
		return nil
	})
}

func newLinter(ctx context.Context, goroot string) (l *linter, err error) {
	if err := debian.Install(ctx, debian.Needs{"shellcheck": "shellcheck", "gcc": "gcc", "/usr/include/stdio.h": "libc6-dev"}); err != nil {
		return nil, err
	}
	t, err := toolchain.Open(ctx, goroot, toolchain.Options{Release: "go1.x"})
	bin, cacheErr := harness.CacheDir("bin")
	if err := errors.Join(err, cacheErr); err != nil {
		return nil, err
	}
	// It must be built by a Go as new as the code that it reads.
	install := t.Go(ctx, nil, "/", "install", staticcheckModule)
	install.Env = slices.Concat(install.Env, harness.RoomyHeap(), []string{"GOBIN=" + bin, "CGO_ENABLED=0"})
	_, err = harness.Output(install)
	return &linter{ctx: ctx, Toolchain: t, staticcheck: filepath.Join(bin, "staticcheck")}, err
}

func (l *linter) command(dir string, env []string, name string, args ...string) *exec.Cmd {
	cmd := harness.Command(l.ctx, dir, name, args...)
	cmd.Env = slices.Concat(cmd.Env, l.Env(nil), []string{"CGO_ENABLED=0"}, harness.RoomyHeap(), env)
	return cmd
}

// report runs a linter and counts each line that it prints, unless upstream says to drop it.
func (l *linter) report(cmd *exec.Cmd, upstream func(line string) bool) {
	out, err := cmd.CombinedOutput()
	if err != nil && len(out) == 0 {
		out = fmt.Appendln(nil, err)
	}
	for line := range strings.Lines(string(out)) {
		if !strings.HasPrefix(line, "go: downloading ") && (upstream == nil || !upstream(line)) {
			l.findings++
			fmt.Printf("%s: %s", filepath.Base(cmd.Path), line)
		}
	}
}

func (l *linter) analyze(dir string, env []string, upstream func(string) bool, packages ...string) {
	log.Printf("%s %s in %s", strings.Join(env, " "), strings.Join(packages, " "), filepath.Base(dir))
	l.report(l.command(dir, env, l.Bin("go"), append([]string{"vet"}, packages...)...), upstream)
	l.report(l.command(dir, env, l.staticcheck, packages...), upstream)
}
