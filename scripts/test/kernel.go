package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/harness"
)

// kernelCPUs are those on which the kernel boots.
var kernelCPUs = []string{"e6500", "e5500"}

func kernelJobs(ctx context.Context, c *cell) ([]job, error) {
	kernels, err := buildKernels(ctx)
	if err != nil {
		return nil, err
	}
	var jobs []job
	add := func(pkg, run string) {
		jobs = append(jobs, job{cell: c, pkg: pkg, run: func(ctx context.Context) (outcome, error) {
			return c.testOnKernel(ctx, boot{kernel: kernels.strict, pkg: pkg, run: run})
		}})
	}
	whole := []string{"runtime", "sync", "sync/atomic", "os/signal", "time", "syscall", ownTarget}
	for _, pkg := range whole {
		add(pkg, "")
	}
	_, own := c.overlayTests()
	for _, pkg := range own {
		if !slices.Contains(whole, pkg) {
			add(pkg, "^TestPPC")
		}
	}
	return append(jobs, c.startJobs(kernels)...), nil
}

// A boot is one life of the machine, in which it runs the tests of one package.
type boot struct {
	kernel   string
	pkg, run string
	skip     string            // a pattern, like run
	flags    []string          // for go test -c
	env      []string          // for go test -c
	programs []program         // for the tests to start
	files    map[string]string // as in a machine
}

// testOnKernel boots a machine that runs the tests and powers off.
func (c *cell) testOnKernel(ctx context.Context, b boot) (outcome, error) {
	run := c.pattern(b.run, c.dirOf(b.pkg))
	if run == noTest {
		return outcome{}, nil
	}
	dir, err := os.MkdirTemp("", "goppc-boot")
	if err != nil {
		return outcome{}, err
	}
	defer os.RemoveAll(dir)
	m, err := c.machineFor(ctx, dir, b)
	if err != nil {
		return outcome{}, err
	}
	argv := []string{"/pkg.test", "-test.v=test2json", "-test.short", "-test.run=" + run, "-test.skip=" + b.skip, fmt.Sprint("-test.timeout=", guestTimeout)}
	results, exitErr := m.run(ctx, guestCommand{filepath.Join(c.Root, "src", b.pkg), argv, []string{"GOROOT=" + c.Root, "PATH=/bin", slowMachine}})
	if exitErr == nil && results[0].status != 0 {
		exitErr = fmt.Errorf("exit status %d", results[0].status)
	}

	convert := c.command(context.WithoutCancel(ctx), hostCPU, "tool", "test2json")
	convert.Stdin = strings.NewReader(results[0].output)
	events, err := harness.Output(convert)
	return tally([]byte(events), exitErr, b.pkg == ownTarget), err
}

// machineFor builds b's tests and programs in dir. The machine has them, and a copy of the package's directory.
func (c *cell) machineFor(ctx context.Context, dir string, b boot) (machine, error) {
	if err := c.buildStd(); err != nil {
		return machine{}, err
	}
	test := c.testCommand(ctx, b.pkg, append(b.flags, "-c", "-o", filepath.Join(dir, "pkg.test"))...)
	test.Env = append(test.Env, b.env...)
	if _, err := harness.Output(test); err != nil {
		return machine{}, err
	}
	m, err := c.newMachine(ctx, b.kernel, dir, b.programs...)
	maps.Copy(m.Files, b.files)
	// GOROOT keeps its path, since tests read the files that tracebacks name.
	trees := []string{"lib/time"}
	if !isOwn(b.pkg) {
		trees = append(trees, "src/"+b.pkg)
	}
	for _, tree := range trees {
		m.Files[filepath.Join(c.Root, tree)] = filepath.Join(c.Root, tree)
	}
	return m, err
}
