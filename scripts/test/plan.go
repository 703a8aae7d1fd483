package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"goppc/scripts/harness"
)

// A cell is one suite on one release and CPU.
type cell struct {
	*goTree
	suite *suite
	cpu   cpu
	run   string // the user's --run

	buildStd func() error // builds std for cpu, once
}

// A job is the unit that is sharded, scheduled and resumed: as a rule, the
// tests of one package.
type job struct {
	cell *cell
	pkg  string
	part string // tells apart the jobs of one package in a cell
	run  func(ctx context.Context) (outcome, error)
}

func (j job) name() string { return strings.TrimSpace(j.pkg + " " + j.part) }

func (j job) String() string {
	return fmt.Sprintf("%s %s %s %s", j.cell.pin.Minor(), j.cell.cpu.Name, j.cell.suite.name, j.name())
}

// plan returns the jobs that o selects for one toolchain.
func plan(ctx context.Context, g *goTree, o *options) ([]job, error) {
	var jobs []job
	for _, s := range o.suites {
		cpus, err := lookupCPUs(s.cpusOn(g.pin, o))
		if err != nil {
			return nil, err
		}
		list := s.jobs
		if o.recheck {
			list, cpus = recheckJobs, []cpu{harness.POWER8}
		}
		for _, cpu := range cpus {
			c := &cell{goTree: g, suite: s, cpu: cpu, run: o.run}
			// Otherwise the first jobs would each build the same packages.
			c.buildStd = sync.OnceValue(func() error {
				_, err := harness.Output(g.command(ctx, cpu, "build", "std"))
				return err
			})
			more, err := list(ctx, c)
			if err != nil {
				return nil, err
			}
			jobs = append(jobs, more...)
		}
	}
	return o.choose(jobs), nil
}

// choose applies --packages and --shard.
func (o *options) choose(jobs []job) []job {
	var chosen []job
	n := 0
	for _, j := range jobs {
		if len(o.packages) == 0 || matchesPackage(o.packages, j.pkg) {
			if n%o.shard.n == o.shard.i-1 {
				chosen = append(chosen, j)
			}
			n++
		}
	}
	return chosen
}

// matchesPackage reports whether pkg is one of the patterns, or lies under one that ends in "/...".
func matchesPackage(patterns []string, pkg string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		tree, isTree := strings.CutSuffix(pattern, "/...")
		return pkg == tree || isTree && strings.HasPrefix(pkg, tree+"/")
	})
}

func lookupCPUs(names []string) ([]cpu, error) {
	var cpus []cpu
	for _, name := range names {
		c, err := harness.LookupCPU(name, hostCPU, &harness.PPCCPU{Name: everyCPU})
		switch {
		case err != nil:
			return nil, err
		case name == everyCPU:
			cpus = append(cpus, harness.PPCCPUs...)
		default:
			cpus = append(cpus, c)
		}
	}
	return cpus, nil
}
