package main

import (
	"maps"
	"math"
	"slices"
)

// A unit is what a cost is measured in.
type unit string

const (
	instructions unit = "instr"
	bound        unit = "cycle-bound"
	size         unit = "B"
	cpuTime      unit = "cpu-sec"
)

var units = []unit{instructions, bound, size, cpuTime}

// A job is one operation that was measured.
type job struct {
	name  string
	bytes int // of input, or 0
	reps  int
}

// A result is the cost of one operation of a job in one build.
type result struct {
	job
	cost      map[unit]float64
	functions map[string]price
}

// A row holds one job's costs in each build that has the job.
type row struct {
	job
	cost map[build]map[unit]float64
}

// ratio returns our cost as a multiple of b's, if both are known.
func (r row) ratio(b build, u unit) (float64, bool) {
	ours, theirs := r.cost[goppc][u], r.cost[b][u]
	return ours / theirs, ours > 0 && theirs > 0
}

type results []row

// add records the results of a build. Ours come first, and say which jobs there are.
func (all *results) add(b build, list []result) {
	for _, r := range list {
		if b == goppc {
			*all = append(*all, row{r.job, map[build]map[unit]float64{}})
		}
		if i := slices.IndexFunc(*all, func(row row) bool { return row.name == r.name }); i >= 0 {
			(*all)[i].cost[b] = r.cost
		}
	}
}

// A summary describes our cost on some jobs, as a multiple of another build's.
type summary struct {
	jobs           int
	geomean, worst float64
	worstJob       string
}

func (all results) summarize(covers func(job) bool, b build, u unit) summary {
	ratios := map[string]float64{}
	for _, r := range all {
		if ratio, ok := r.ratio(b, u); ok && covers(r.job) {
			ratios[r.name] = ratio
		}
	}
	s := summary{jobs: len(ratios), geomean: 1}
	for _, name := range slices.Sorted(maps.Keys(ratios)) {
		s.geomean *= math.Pow(ratios[name], 1/float64(s.jobs))
		if ratios[name] > s.worst {
			s.worst, s.worstJob = ratios[name], name
		}
	}
	return s
}
