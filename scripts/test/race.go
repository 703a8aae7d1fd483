package main

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"goppc/scripts/harness"
	"goppc/scripts/internal/race"
	"goppc/scripts/internal/toolchain"
	"goppc/scripts/muslcc"
)

const racePackage = "runtime/race"

// raceJobs adds the race runtime to the toolchain, as apply.sh --race does.
func raceJobs(ctx context.Context, c *cell) ([]job, error) {
	object, err := race.Build(ctx, muslcc.Sources{})
	if err != nil {
		return nil, err
	}
	if err := toolchain.AddRace(ctx, c.Root, object); err != nil {
		return nil, err
	}
	musl, err := c.musl(ctx)
	if err != nil {
		return nil, err
	}
	env, files := append(musl.env, "QEMU_LD_PREFIX="+filepath.Dir(musl.files["/lib"])), musl.files

	c.buildStd = func() error { return nil } // -race has no use for it
	jobs := []job{
		c.checkoutJob("ci", "-run=^TestRace"),
		c.job(goTest{pkg: racePackage, args: []string{"-race"}, env: env}),
	}
	if !slices.Contains(kernelCPUs, c.cpu.Name) {
		return jobs, nil
	}

	return append(jobs,
		job{c, racePackage, "on Linux", func(ctx context.Context) (outcome, error) {
			kernels, err := buildKernels(ctx)
			if err != nil {
				return outcome{}, err
			}
			return c.testOnKernel(ctx, boot{kernel: kernels.strict, pkg: racePackage, skip: needGo, flags: []string{"-race"}, env: env, files: files})
		}},
		job{c, racePackage, "with its programs on Linux", func(ctx context.Context) (outcome, error) {
			return c.raceProgramsOnKernel(ctx, env, files)
		}}), nil
}

// needGo are the tests of racePackage that run the go command, which the machine lacks.
var needGo = testPattern("TestRace", "TestOutput", "TestIssue37485")

// raceProgramsOnKernel runs those tests under qemu-user, and each program that they build in a boot of its own.
func (c *cell) raceProgramsOnKernel(ctx context.Context, env []string, files map[string]string) (outcome, error) {
	kernels, err := buildKernels(ctx)
	if err != nil {
		return outcome{}, err
	}
	dir, err := os.MkdirTemp("", "goppc-boot")
	if err != nil {
		return outcome{}, err
	}
	defer os.RemoveAll(dir)
	// One case runs this program through the go command.
	const helper = "cgo_test_main"
	build := c.command(ctx, c.cpu, "build", "-race", "-o", filepath.Join(dir, helper), racePackage+"/testdata/"+helper+".go")
	build.Env = append(build.Env, env...)
	if _, err := harness.Output(build); err != nil {
		return outcome{}, err
	}
	m, err := c.newMachine(ctx, kernels.strict, dir, program{"bin/go", c.cpu, []string{"./scripts/test/kernelgo"}})
	if err != nil {
		return outcome{}, err
	}
	maps.Copy(m.Files, files)
	m.Steady = true // some cases hang unless a goroutine starts within 10 ms
	onKernel, err := m.execEnv()
	if err != nil {
		return outcome{}, err
	}
	return c.goTest(ctx, goTest{pkg: racePackage, run: needGo, args: []string{"-race"}, env: slices.Concat(env, onKernel)})
}
