package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"goppc/scripts/internal/debian"
	"goppc/scripts/internal/project"
)

//go:embed kernel.config
var kernelConfig []byte

const (
	kernelSource = "/usr/src/linux-source-6.1.tar.xz"
	// At any higher log level, a fault that a test makes on purpose is reported
	// in the middle of its output. A panic raises the level by itself.
	kernelArgs = "console=ttyS0 panic=-1 loglevel=2"
)

func kernelJobs(ctx context.Context, c *cell) ([]job, error) {
	kernel, err := buildKernel(ctx)
	if err != nil {
		return nil, err
	}
	var jobs []job
	add := func(pkg, run string) {
		jobs = append(jobs, job{cell: c, pkg: pkg, run: func(ctx context.Context) (outcome, error) {
			return c.testOnKernel(ctx, kernel, pkg, run)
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
	return jobs, nil
}

// buildKernel returns a vmlinux made from Debian's source, which it keeps in the cache.
func buildKernel(ctx context.Context) (string, error) {
	if err := debian.Install(ctx, debian.Needs{"qemu-system-ppc64": "qemu-system-ppc"}); err != nil {
		return "", err
	}
	cache, err := project.CacheDir("kernel")
	if err != nil {
		return "", err
	}
	kernel := filepath.Join(cache, fmt.Sprintf("vmlinux-%.6x", sha256.Sum256(kernelConfig)))
	if _, err := os.Stat(kernel); err == nil {
		return kernel, nil
	}
	if err := debian.Install(ctx, debian.Needs{
		kernelSource: "linux-source-6.1", "powerpc64-linux-gnu-gcc": "gcc-powerpc64-linux-gnu", "/usr/include/stdio.h": "libc6-dev",
		"gcc": "gcc", "make": "make", "flex": "flex", "bison": "bison", "bc": "bc", "xz": "xz-utils",
	}); err != nil {
		return "", err
	}

	log.Print("building Linux, which takes a few minutes")
	dir, err := os.MkdirTemp("", "goppc-kernel")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "goppc.config"), kernelConfig, 0o666); err != nil {
		return "", err
	}
	kbuild := []string{"make", "-s", fmt.Sprint("-j", runtime.GOMAXPROCS(0)), "ARCH=powerpc", "CROSS_COMPILE=powerpc64-linux-gnu-"}
	for _, argv := range [][]string{
		{"tar", "xf", kernelSource, "--strip-components=1"},
		{"mv", "goppc.config", "kernel/configs/"},
		slices.Concat(kbuild, []string{"tinyconfig"}),
		slices.Concat(kbuild, []string{"goppc.config"}),
		slices.Concat(kbuild, []string{"vmlinux"}),
		{"cp", "vmlinux", kernel + ".new"},
	} {
		if _, err := project.Output(project.Command(ctx, dir, argv[0], argv[1:]...)); err != nil {
			return "", err
		}
	}
	return kernel, os.Rename(kernel+".new", kernel)
}

// testOnKernel boots a machine that runs the tests of one package and powers off.
func (c *cell) testOnKernel(ctx context.Context, kernel, pkg, run string) (outcome, error) {
	dir, err := os.MkdirTemp("", "goppc-boot")
	if err != nil {
		return outcome{}, err
	}
	defer os.RemoveAll(dir)
	const timeout = time.Hour
	argv := []string{"/pkg.test", "-test.v=test2json", "-test.short", fmt.Sprint("-test.timeout=", timeout)}
	for _, flag := range c.runFlag(run) {
		argv = append(argv, "-test."+flag[1:])
	}
	if err := c.writeInitramfs(ctx, dir, pkg, argv); err != nil {
		return outcome{}, err
	}

	// The kernel itself may hang.
	ctx, cancel := context.WithTimeout(ctx, timeout+time.Minute)
	defer cancel()
	console, exitErr := project.Output(project.Command(ctx, dir, "qemu-system-ppc64",
		"-M", "ppce500", "-cpu", c.cpu.QEMU[0], "-smp", "2", "-m", "2G", "-nic", "none", "-display", "none", "-monitor", "none",
		"-serial", "stdio", "-no-reboot", "-kernel", kernel, "-initrd", "root.cpio", "-append", kernelArgs))
	text := bytes.ReplaceAll([]byte(console), []byte("\r\n"), []byte("\n"))
	if exitErr == nil && !bytes.Contains(text, []byte("\nkernelinit: ok\n")) {
		exitErr = errors.New("the test binary did not exit with status 0")
	}

	convert := c.command(context.WithoutCancel(ctx), hostCPU, "tool", "test2json")
	convert.Stdin = bytes.NewReader(text)
	events, err := project.Output(convert)
	return tally([]byte(events), exitErr, pkg == ownTarget), err
}

// writeInitramfs writes dir/root.cpio, whose init runs argv in a copy of the package's directory.
func (c *cell) writeInitramfs(ctx context.Context, dir, pkg string, argv []string) error {
	if err := c.buildStd(); err != nil {
		return err
	}
	buildInit := c.command(ctx, c.cpu, "build", "-buildvcs=false", "-o", filepath.Join(dir, "init"), "./scripts/test/kernelinit")
	buildInit.Dir = c.checkout
	if _, err := project.Output(buildInit); err != nil {
		return err
	}
	if _, err := project.Output(c.testCommand(ctx, pkg, "-c", "-o", filepath.Join(dir, "pkg.test"))); err != nil {
		return err
	}
	command, err := json.Marshal(struct {
		Dir       string
		Args, Env []string
	}{filepath.Join(c.root, "src", pkg), argv, []string{"GOROOT=" + c.root, "PATH=/bin", slowMachine}})
	if err != nil {
		return err
	}

	// GOROOT keeps its path, since tests read the files that tracebacks name.
	var root cpio
	goroot := strings.TrimPrefix(c.root, "/")
	root.add("tmp", fs.ModeDir|0o777, nil)
	root.add("command.json", 0o644, command)
	root.add(goroot+"/src/"+pkg, fs.ModeDir|0o755, nil)
	err = errors.Join(root.addTree("", dir, "."), root.addTree(goroot, c.root, "lib/time"))
	if pkg != ownTarget {
		err = errors.Join(err, root.addTree(goroot, c.root, "src/"+pkg))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "root.cpio"), root.finish(), 0o666))
}
