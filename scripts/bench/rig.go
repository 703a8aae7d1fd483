package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
	"goppc/scripts/qemuplugin"
)

const (
	crossPrefix  = "powerpc64-linux-gnu-"
	gccgoDriver  = crossPrefix + "gccgo"
	crossSysroot = "/usr/powerpc64-linux-gnu"
)

// A rig builds the jobs and runs them under the counting plugin.
type rig struct {
	harness.Toolchain
	cpu     *harness.PPCCPU
	source  string // testdata/bench
	work    string // a temporary directory, which the caller removes
	plugin  string // the argument of -plugin
	profile bool   // whether to price each function
}

func newRig(ctx context.Context, t harness.Toolchain, cpu *harness.PPCCPU, builds []build) (*rig, error) {
	checkout, err := harness.Root()
	if err != nil {
		return nil, err
	}
	r := &rig{Toolchain: t, cpu: cpu, source: filepath.Join(checkout, "testdata", "bench")}
	if slices.Contains(builds, gccgo) {
		if err := debian.Install(ctx, debian.Needs{gccgoDriver: "gccgo-powerpc64-linux-gnu"}); err != nil {
			return nil, err
		}
	}
	cache, err := harness.CacheDir("bench")
	if err != nil {
		return nil, err
	}
	if r.work, err = os.MkdirTemp(cache, ""); err != nil {
		return nil, err
	}
	if r.plugin, err = qemuplugin.Count.Build(ctx, checkout, r.work); err != nil {
		return nil, errors.Join(err, os.RemoveAll(r.work))
	}
	return r, nil
}

// measure returns the results of one build for the jobs that filter matches.
// Our build comes first, and earlier holds its results.
func (r *rig) measure(ctx context.Context, b build, filter *regexp.Regexp, earlier results) ([]result, error) {
	switch b {
	case openssl:
		return r.measureOpenSSL(ctx, earlier)
	case portable, gccgo:
		return r.measureJobs(ctx, b, filter)
	}
	var all []result
	for _, part := range []func(context.Context, build, *regexp.Regexp) ([]result, error){
		r.measureJobs, r.measurePrograms, r.measureCompiler, r.measureBuild,
	} {
		list, err := part(ctx, b, filter)
		if err != nil {
			return nil, err
		}
		all = append(all, list...)
	}
	return all, nil
}

func (r *rig) jobsProgram(b build) string { return filepath.Join(r.work, string(b)) }

func (r *rig) measureJobs(ctx context.Context, b build, filter *regexp.Regexp) ([]result, error) {
	if _, err := harness.Output(r.compile(ctx, b, r.source, r.jobsProgram(b))); err != nil {
		return nil, err
	}
	env := []string{"GOMAXPROCS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1"}
	out, err := r.emulate(ctx, b, r.profile, env, r.jobsProgram(b), filter.String())
	if err != nil {
		return nil, err
	}
	return parseCounts(out, median)
}

// target returns the CPU for which Go's tools generate the code of b.
func (r *rig) target(b build) *harness.PPCCPU {
	if b == power8 || b == gccgo { // only gccgo's own flag may choose its CPU
		return harness.POWER8
	}
	return r.cpu
}

// compile prepares a go build in dir, to which args are more flags and a package.
func (r *rig) compile(ctx context.Context, b build, dir, program string, args ...string) *exec.Cmd {
	argv := []string{"build", "-buildvcs=false", "-o", program}
	switch b {
	case portable:
		argv = append(argv, "-tags=purego")
	case gccgo:
		argv = append(argv, "-compiler=gccgo", "-gccgoflags=all=-O2 -mcpu="+r.cpu.GCC)
	}
	cmd := r.Go(ctx, r.target(b), dir, append(argv, args...)...)
	cmd.Env = append(cmd.Env, "GCCGO="+gccgoDriver)
	return cmd
}

// emulate runs a program of build b under the plugin, and returns what both print.
func (r *rig) emulate(ctx context.Context, b build, byFunction bool, env []string, argv ...string) (string, error) {
	plugin := r.plugin
	if byFunction {
		plugin += ",functions=on"
	}
	model := r.cpu.QEMU[0]
	if b == power8 {
		model = "power8"
	} else if (b == gccgo || b == openssl) && (model == "970" || model == "power5+") {
		// These models report a larger block than their dcbz clears, which
		// crashes glibc. It has the same routines for the e6500.
		model = "e6500"
	}
	cmd := harness.Command(ctx, r.work, "qemu-ppc64", append([]string{"-cpu", model, "-seed", "1", "-L", crossSysroot, "-plugin", plugin}, argv...)...)
	cmd.Env = append(cmd.Env, env...)
	return harness.Output(cmd)
}
