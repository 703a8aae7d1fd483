package main

// The suites that need a C compiler. They run with one of each ABI.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
	"goppc/scripts/muslcc"
)

const (
	crossCC   = muslcc.GCC
	crossCXX  = "powerpc64-linux-gnu-g++"
	crossRoot = "/usr/powerpc64-linux-gnu"
)

// A libc is a C library, and the compiler for it.
type libc struct {
	name, cc string
	env      []string          // for the go command
	files    map[string]string // what a machine needs to run its dynamic programs
}

func (c *cell) musl(ctx context.Context) (libc, error) {
	compilers, err := muslcc.Ensure(ctx, muslcc.Sources{})
	if err != nil {
		return libc{}, err
	}
	cc, err := muslcc.Quote(compilers.Path(c.cpu))
	return libc{name: "musl", cc: compilers.Path(c.cpu), env: []string{"CGO_ENABLED=1", "CC=" + cc},
		files: map[string]string{"/lib": filepath.Join(compilers.Sysroot(c.cpu), "lib")}}, err
}

// libcs returns musl, which is ELFv2, and Debian's glibc, which is ELFv1.
func (c *cell) libcs(ctx context.Context) (musl, glibc libc, err error) {
	if err := debian.Install(ctx, debian.Needs{
		"clang": "clang", crossCXX: "g++-powerpc64-linux-gnu", crossRoot + "/include/stdio.h": "libc6-dev-ppc64-cross",
	}); err != nil {
		return musl, glibc, err
	}
	glibc = libc{name: "glibc", cc: crossCC, env: []string{"CGO_ENABLED=1", "CC=" + crossCC, "CXX=" + crossCXX},
		files: map[string]string{"/lib64/ld64.so.1": crossRoot + "/lib/ld64.so.1", "/lib/powerpc64-linux-gnu": crossRoot + "/lib"}}
	musl, err = c.musl(ctx)
	return musl, glibc, err
}

func cgoJobs(ctx context.Context, c *cell) ([]job, error) {
	musl, glibc, err := c.libcs(ctx)
	const modes = "^TestCgoBuildModes$"
	return []job{
		{c, "ci", "in each build mode, also on Linux", func(ctx context.Context) (outcome, error) {
			dir, err := os.MkdirTemp("", "goppc-modes")
			if err != nil {
				return outcome{}, err
			}
			defer os.RemoveAll(dir)
			o, err := c.checkoutJob("ci", "-run="+modes, "-cc="+musl.cc, "-keep="+dir).run(ctx)
			if err != nil {
				return o, err
			}
			return o, c.keptOnKernel(ctx, dir, &o, musl, glibc)
		}},
		c.checkoutJob("ci", "-run=^TestCgo", "-skip="+modes, "-cc="+musl.cc),
	}, err
}

// keptOnKernel runs the programs that TestCgoBuildModes has left in kept, and counts each in o.
func (c *cell) keptOnKernel(ctx context.Context, kept string, o *outcome, libcs ...libc) error {
	var commands []guestCommand
	var outputs []string
	err := filepath.WalkDir(kept, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Base(file) != "expected.json" {
			return err
		}
		var expected struct {
			Args   []string
			Output string
		}
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &expected)
		}
		commands, outputs = append(commands, guestCommand{"/tmp", expected.Args, []string{"PATH=/bin"}}), append(outputs, expected.Output)
		return err
	})
	if err != nil || commands == nil {
		return err
	}

	kernels, err := buildKernels(ctx)
	if err != nil {
		return err
	}
	root, err := os.MkdirTemp("", "goppc-boot")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	m, err := c.newMachine(ctx, kernels.strict, root)
	if err := errors.Join(err, os.Mkdir(root+"/etc", 0o777),
		os.WriteFile(root+"/etc/hosts", []byte("127.0.0.1 localhost\n"), 0o666),
		os.WriteFile(root+"/etc/passwd", []byte("root:x:0:0::/:\n"), 0o666)); err != nil {
		return err
	}
	m.Files[kept] = kept
	for _, l := range libcs {
		maps.Copy(m.Files, l.files)
	}
	results, err := m.run(ctx, commands...)
	for i, r := range results {
		if r.status == 0 && r.output == outputs[i] {
			o.Passed++
		} else {
			name := strings.TrimPrefix(commands[i].Args[0], kept+"/") + " on Linux"
			o.Failures = append(o.Failures, failure{name, fmt.Sprintf("exit status %d\n%s", r.status, r.output)})
		}
	}
	return err
}

const upstreamCgo = "cmd/cgo/internal/"

// fittedToELFv1 returns a flag that changes the files of upstream's tests which take ELFv2 for granted.
func (c *cell) fittedToELFv1() (string, error) {
	// These use a pointer to a function as the address of its code.
	const pointer, code = "(uintptr_t)(cpuHog", "*(uintptr_t *)(cpuHog"
	replace := map[string]string{}
	for name, edit := range map[string]func(string) string{
		"runtime/testdata/testprogcgo/pprof.go":       strings.NewReplacer(pointer, code).Replace,
		"runtime/testdata/testprogcgo/threadpprof.go": strings.NewReplacer(pointer, code).Replace,
		// No ELFv1 program can hold this assembly. With a stub, its test skips itself.
		upstreamCgo + "test/stubtest_linux_ppc64x.S": func(string) string { return ".globl notoc_func\nnotoc_func:\n\tli 3, 1\n\tblr\n" },
	} {
		file := filepath.Join(c.Root, "src", name)
		text, err := os.ReadFile(file)
		if err == nil {
			replace[file], err = harness.OverlayFile(filepath.Ext(name), []byte(edit(string(text))))
		}
		if err != nil {
			return "", err
		}
	}
	return harness.OverlayFlag(replace)
}

// cgoStdJobs runs upstream's tests of cgo, in the ways that its cmd/dist does.
func cgoStdJobs(ctx context.Context, c *cell) ([]job, error) {
	musl, glibc, err := c.libcs(ctx)
	if err != nil {
		return nil, err
	}
	fitted, err := c.fittedToELFv1()
	glibc.env = append(glibc.env, `GOFLAGS="`+fitted+`"`)
	c.buildStd = func() error { return nil } // these need little of it, and that with cgo
	var jobs []job
	add := func(l libc, pkg, way, run string, args ...string) {
		part := strings.TrimSpace(l.name + " " + way)
		jobs = append(jobs, c.job(goTest{pkg: pkg, part: part, run: run, args: args, env: l.env, sandbox: true}))
	}
	for _, l := range []libc{musl, glibc} {
		for _, pkg := range []string{"test", "testtls", "testnocgo"} {
			add(l, upstreamCgo+pkg, "", "", "-ldflags=-linkmode=external")
			add(l, upstreamCgo+pkg, "static", "", "-ldflags=-linkmode=external -extldflags=-static", "-tags=static")
			add(l, upstreamCgo+pkg, "pie", "", "-buildmode=pie")
		}
		for _, pkg := range []string{"teststdio", "testlife", "testso", "testgodefs", "testerrors"} {
			add(l, upstreamCgo+pkg, "", "")
		}
		add(l, "os/user", "", "")
		add(l, "runtime/cgo", "", "")
		add(l, "runtime", "", "Cgo|CGO|SigStack|Segv|Needm|EINTR|BigGOMAXPROCS|EnsureBindM|EnsureDropM|SignalExitStatus|StackSwitch|Destructor")
		jobs = append(jobs, job{c, upstreamCgo + "test", l.name + " on Linux", func(ctx context.Context) (outcome, error) {
			kernels, err := buildKernels(ctx)
			if err != nil {
				return outcome{}, err
			}
			return c.testOnKernel(ctx, boot{kernel: kernels.strict, pkg: upstreamCgo + "test", env: l.env, files: l.files})
		}})
	}
	// Upstream runs the first two with no musl, whose dlopen refuses Go. ELFv1 lacks the other modes.
	add(glibc, upstreamCgo+"testcarchive", "", "", "-short=false")
	add(glibc, upstreamCgo+"testcshared", "", "", "-short=false")
	add(musl, upstreamCgo+"test", "internal", "", "-ldflags=-linkmode=internal", "-tags=internal")
	add(musl, upstreamCgo+"testplugin", "", "", "-short=false")
	return jobs, err
}
