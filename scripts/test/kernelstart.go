package main

import (
	"context"
	"maps"
	"slices"

	"goppc/scripts/harness"
)

// ownStart is the module in testdata that tests how programs start on a real kernel.
const ownStart = "start"

func isOwn(pkg string) bool { return pkg == ownTarget || pkg == ownStart }

// startJobs give ownStart a program for each CPU, on the kernel that emulates.
// Where there are PIEs it gets one of those too, and ownTarget runs as one.
func (c *cell) startJobs(k kernels) []job {
	const source, pie = "./testdata/started", "-buildmode=pie"
	start := boot{kernel: k.emulating, pkg: ownStart, run: "^TestStartupCheck"}
	for _, cpu := range harness.PPCCPUs {
		start.programs = append(start.programs, program{"for-" + cpu.Name, cpu, []string{source}})
	}
	boots := map[string]boot{"with math emulation": start}
	if c.pin.Minor() != "go1.26" {
		boots["a PIE"] = boot{kernel: k.strict, pkg: ownStart, run: "^TestPIE", programs: []program{{"pie", c.cpu, []string{pie, source}}}}
		boots["as a PIE"] = boot{kernel: k.strict, pkg: ownTarget, flags: []string{pie}}
	}
	var jobs []job
	for _, part := range slices.Sorted(maps.Keys(boots)) {
		jobs = append(jobs, job{c, boots[part].pkg, part, func(ctx context.Context) (outcome, error) { return c.testOnKernel(ctx, boots[part]) }})
	}
	return jobs
}
