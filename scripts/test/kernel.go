package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"goppc/scripts/harness"
)

// At any higher log level, a fault that a test makes on purpose is reported
// in the middle of its output. A panic raises the level by itself.
const kernelArgs = "console=ttyS0 panic=-1 loglevel=2"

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
	flags    []string  // for go test -c
	programs []program // for the tests to start
}

// A program is a file in the machine's root, and the go build that makes it.
type program struct {
	name string
	cpu  cpu
	args []string
}

// testOnKernel boots a machine that runs the tests and powers off.
func (c *cell) testOnKernel(ctx context.Context, b boot) (outcome, error) {
	dir, err := os.MkdirTemp("", "goppc-boot")
	if err != nil {
		return outcome{}, err
	}
	defer os.RemoveAll(dir)
	const timeout = time.Hour
	argv := []string{"/pkg.test", "-test.v=test2json", "-test.short", fmt.Sprint("-test.timeout=", timeout)}
	for _, flag := range c.runFlag(b.run) {
		argv = append(argv, "-test."+flag[1:])
	}
	if err := c.writeInitramfs(ctx, dir, b, argv); err != nil {
		return outcome{}, err
	}

	// The kernel itself may hang.
	ctx, cancel := context.WithTimeout(ctx, timeout+time.Minute)
	defer cancel()
	console, exitErr := harness.Output(harness.Command(ctx, dir, "qemu-system-ppc64",
		"-M", "ppce500", "-cpu", c.cpu.QEMU[0], "-smp", "2", "-m", "2G", "-nic", "none", "-display", "none", "-monitor", "none",
		"-serial", "stdio", "-no-reboot", "-kernel", b.kernel, "-initrd", "root.cpio", "-append", kernelArgs))
	text := bytes.ReplaceAll([]byte(console), []byte("\r\n"), []byte("\n"))
	if exitErr == nil && !bytes.Contains(text, []byte("\nkernelinit: ok\n")) {
		exitErr = errors.New("the test binary did not exit with status 0")
	}

	convert := c.command(context.WithoutCancel(ctx), hostCPU, "tool", "test2json")
	convert.Stdin = bytes.NewReader(text)
	events, err := harness.Output(convert)
	return tally([]byte(events), exitErr, b.pkg == ownTarget), err
}

// writeInitramfs writes dir/root.cpio, whose init runs argv in a copy of the package's directory.
func (c *cell) writeInitramfs(ctx context.Context, dir string, b boot, argv []string) error {
	pkg := b.pkg
	if err := c.buildStd(); err != nil {
		return err
	}
	for _, p := range append(b.programs, program{"init", c.cpu, []string{"./scripts/test/kernelinit"}}) {
		build := c.command(ctx, p.cpu, append([]string{"build", "-buildvcs=false", "-o", filepath.Join(dir, p.name)}, p.args...)...)
		build.Dir = c.checkout
		if _, err := harness.Output(build); err != nil {
			return err
		}
	}
	if _, err := harness.Output(c.testCommand(ctx, pkg, append(b.flags, "-c", "-o", filepath.Join(dir, "pkg.test"))...)); err != nil {
		return err
	}
	command, err := json.Marshal(struct {
		Dir       string
		Args, Env []string
	}{filepath.Join(c.Root, "src", pkg), argv, []string{"GOROOT=" + c.Root, "PATH=/bin", slowMachine}})
	if err != nil {
		return err
	}

	// GOROOT keeps its path, since tests read the files that tracebacks name.
	var root cpio
	goroot := strings.TrimPrefix(c.Root, "/")
	root.add("tmp", fs.ModeDir|0o777, nil)
	root.add("command.json", 0o644, command)
	root.add(goroot+"/src/"+pkg, fs.ModeDir|0o755, nil)
	err = errors.Join(root.addTree("", dir, "."), root.addTree(goroot, c.Root, "lib/time"))
	if !isOwn(pkg) {
		err = errors.Join(err, root.addTree(goroot, c.Root, "src/"+pkg))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "root.cpio"), root.finish(), 0o666))
}
