package main

import (
	"context"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"goppc/scripts/internal/debian"
	"goppc/scripts/internal/project"
	"goppc/scripts/internal/toolchain"
	"goppc/scripts/qemuplugin"
)

const (
	gccgoDriver  = "powerpc64-linux-gnu-gccgo"
	gccgoSysroot = "/usr/powerpc64-linux-gnu"
)

// A rig builds the jobs and runs them under the counting plugin.
type rig struct {
	goTool   string
	cpu      toolchain.CPU
	checkout string
	source   string // testdata/bench
	work     string // a temporary directory, which the caller removes
	profile  bool   // whether to price each function
}

func newRig(ctx context.Context, goroot, cpu string, builds []build) (*rig, error) {
	checkout, err := project.Root()
	if err != nil {
		return nil, err
	}
	if goroot, err = filepath.Abs(goroot); err != nil {
		return nil, err
	}
	cpus, err := toolchain.ReadCPUs(ctx, goroot)
	if err != nil {
		return nil, err
	}
	r := &rig{goTool: filepath.Join(goroot, "bin", "go"), checkout: checkout, source: filepath.Join(checkout, "testdata", "bench")}
	if r.cpu, err = cpus.Lookup(cpu); err != nil {
		return nil, err
	}
	if slices.Contains(builds, gccgo) {
		if err := debian.Install(ctx, debian.Needs{gccgoDriver: "gccgo-powerpc64-linux-gnu"}); err != nil {
			return nil, err
		}
	}
	download := project.Command(ctx, r.source, r.goTool, "mod", "download")
	download.Env = project.DownloadEnv()
	if _, err := project.Output(download); err != nil {
		return nil, err
	}
	cache, err := project.CacheDir("bench")
	if err != nil {
		return nil, err
	}
	r.work, err = os.MkdirTemp(cache, "")
	return r, err
}

// measure returns the results of one build for the jobs that filter matches.
func (r *rig) measure(ctx context.Context, b build, filter *regexp.Regexp) ([]result, error) {
	program := filepath.Join(r.work, string(b))
	if _, err := project.Output(r.compile(ctx, b, program)); err != nil {
		return nil, err
	}
	list, err := r.count(ctx, b, program, filter)
	// gccgo's library is already compiled, and is not part of the program.
	if err != nil || b != goppc && b != power8 {
		return list, err
	}
	if filter.MatchString("Build/Size") {
		sizes, err := measureSize(program)
		if err != nil {
			return nil, err
		}
		list = append(list, sizes...)
	}
	if filter.String() != "" && filter.MatchString("Build/Time") {
		cmd := r.compile(ctx, b, program, "-a")
		if _, err := project.Output(cmd); err != nil {
			return nil, err
		}
		spent := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		list = append(list, single("Build/Time", spent.Seconds(), cpuTime))
	}
	return list, nil
}

func (r *rig) compile(ctx context.Context, b build, program string, flags ...string) *exec.Cmd {
	cpu := r.cpu.Name
	switch b {
	case power8:
		cpu = "power8"
	case portable:
		flags = append(flags, "-tags=purego")
	case gccgo:
		cpu = "power8" // only gccgo's own flag may choose
		flags = append(flags, "-compiler=gccgo", "-gccgoflags=all=-O2 -mcpu="+r.cpu.GCC)
	}
	cmd := project.Command(ctx, r.source, r.goTool, append([]string{"build", "-buildvcs=false", "-o", program}, flags...)...)
	cmd.Env = append(cmd.Env, "GOOS=linux", "GOARCH=ppc64", "GOPPC="+cpu, "CGO_ENABLED=0", "GCCGO="+gccgoDriver)
	return cmd
}

func (r *rig) count(ctx context.Context, b build, program string, filter *regexp.Regexp) ([]result, error) {
	plugin, err := qemuplugin.Count.Build(ctx, r.checkout, r.work)
	if err != nil {
		return nil, err
	}
	if r.profile {
		plugin += ",functions=on"
	}
	model := r.cpu.QEMU[0]
	if b == power8 {
		model = "power8"
	} else if b == gccgo && (model == "970" || model == "power5+") {
		// These models report a larger block than their dcbz clears, which
		// crashes glibc. It has the same routines for the e6500.
		model = "e6500"
	}
	cmd := project.Command(ctx, r.work, "qemu-ppc64", "-cpu", model, "-seed", "1", "-L", gccgoSysroot, "-plugin", plugin, program, filter.String())
	cmd.Env = append(cmd.Env, "GOMAXPROCS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1")
	out, err := project.Output(cmd)
	if err != nil {
		return nil, err
	}
	return parseCounts(out)
}

func single(name string, cost float64, u unit) result {
	return result{job: job{name: name, reps: 1}, cost: map[unit]float64{u: cost}}
}

func measureSize(program string) ([]result, error) {
	info, err := os.Stat(program)
	if err != nil {
		return nil, err
	}
	f, err := elf.Open(program)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return []result{
		single("Build/Size/of=code", float64(f.Section(".text").Size), size),
		single("Build/Size/of=file", float64(info.Size()), size),
	}, nil
}
