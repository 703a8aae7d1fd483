package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// A result is the cost of one operation of a job in one build.
type result struct {
	name  string
	bytes int // of input, or 0
	reps  int
	value float64
	unit  string
}

// parseCounts reads the output of testdata/bench under the plugin.
func parseCounts(out string) ([]result, error) {
	var list []result
	mark := math.Inf(1) // the cost of a round of no operations, when nothing disturbs it
	for in := strings.NewReader(out); in.Len() > 0; {
		r := result{unit: "instr"}
		var c [7]int64
		if _, err := fmt.Fscanf(in, "job %s %d %d\n"+strings.Repeat("count %d\n", len(c)),
			&r.name, &r.bytes, &r.reps, &c[0], &c[1], &c[2], &c[3], &c[4], &c[5], &c[6]); err != nil {
			return nil, fmt.Errorf("reading the counts of job %q: %w", r.name, err)
		}
		// The median leaves out a round in which the heap grew or a timer fired.
		rounds := []int64{c[2] - c[1], c[3] - c[2], c[4] - c[3], c[5] - c[4], c[6] - c[5]}
		slices.Sort(rounds)
		r.value = float64(rounds[len(rounds)/2])
		mark = min(mark, float64(c[1]-c[0]))
		list = append(list, r)
	}
	if len(list) == 0 {
		return nil, errors.New("the jobs printed nothing")
	}
	for i, r := range list {
		list[i].value = (r.value - mark) / float64(r.reps)
	}
	nothing, list := list[0], list[1:]
	for i := range list {
		list[i].value -= nothing.value
	}
	return list, nil
}

// exactUnits tells benchstat that one sample of a count is enough.
const exactUnits = `Unit instr/op assume=exact
Unit instr/B assume=exact
Unit B/op assume=exact
`

// writeBenchmarks writes one build's results in Go's benchmark format.
func writeBenchmarks(w io.Writer, cpu string, b build, list []result) {
	fmt.Fprintf(w, "cpu: %s\nbuild: %s\n", cpu, b)
	for _, r := range list {
		fmt.Fprintf(w, "Benchmark%s\t%d\t%.1f %s/op", r.name, r.reps, r.value, r.unit)
		if r.bytes > 0 {
			fmt.Fprintf(w, "\t%.4g %s/B", r.value/float64(r.bytes), r.unit)
		}
		fmt.Fprintln(w)
	}
}

// A row holds one job's cost in each build that has the job.
type row struct {
	name  string
	bytes int
	cost  map[build]float64
}

// ratio returns our cost as a multiple of b's, if both are known.
func (r row) ratio(b build) (float64, bool) {
	return r.cost[goppc] / r.cost[b], r.cost[goppc] > 0 && r.cost[b] > 0
}

type results []row

func (all *results) add(b build, list []result) {
	for _, r := range list {
		i := slices.IndexFunc(*all, func(row row) bool { return row.name == r.name })
		if i < 0 {
			i = len(*all)
			*all = append(*all, row{r.name, r.bytes, map[build]float64{}})
		}
		(*all)[i].cost[b] = r.value
	}
}

// writeTable writes the builds side by side.
func writeTable(w io.Writer, builds []build, all results) {
	fmt.Fprintf(w, "\nCost of one operation, and in brackets ours as a multiple of it:\n\n%-44s %9s %9s", "", "per byte", goppc)
	for _, b := range builds[1:] {
		fmt.Fprintf(w, " %17s", b)
	}
	fmt.Fprintln(w)
	for _, r := range all {
		perByte := ""
		if r.bytes > 0 {
			perByte = fmt.Sprintf("%.3f", r.cost[goppc]/float64(r.bytes))
		}
		fmt.Fprintf(w, "%-44s %9s %9.0f", r.name, perByte, r.cost[goppc])
		for _, b := range builds[1:] {
			cell := "-"
			if ratio, ok := r.ratio(b); ok {
				cell = fmt.Sprintf("%.0f (%.2f)", r.cost[b], ratio)
			}
			fmt.Fprintf(w, " %17s", cell)
		}
		fmt.Fprintln(w)
	}
}
