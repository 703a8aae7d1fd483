package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A price is the cost of some code in the plugin's two units.
type price struct{ instructions, bound float64 }

func (p price) plus(q price) price    { return price{p.instructions + q.instructions, p.bound + q.bound} }
func (p price) minus(q price) price   { return p.plus(q.times(-1)) }
func (p price) times(k float64) price { return price{p.instructions * k, p.bound * k} }

func byInstructions(a, b round) int { return cmp.Compare(a.instructions, b.instructions) }

// A round is what ran between two marks.
type round struct {
	price
	functions map[string]price // empty unless the plugin was asked for them
}

// A run is what a program printed for one job.
type run struct {
	job
	empty  round   // of no operations
	rounds []round // of job.reps operations each
}

// parseRuns reads the output of a program under the plugin. The protocol is
// described in testdata/bench/jobs/measure.go.
func parseRuns(out string) ([]run, error) {
	var runs []run
	functions := map[string]price{}
	for line := range strings.Lines(out) {
		var err error
		var p price
		switch kind, rest, _ := strings.Cut(line, " "); {
		case kind == "job":
			var r run
			_, err = fmt.Sscanf(rest, "%s %d %d\n", &r.name, &r.bytes, &r.reps)
			runs = append(runs, r)
		case kind == "in":
			_, err = fmt.Sscanf(rest, "%f %f ", &p.instructions, &p.bound)
			p.bound /= 2
			if fields := strings.SplitN(strings.TrimSpace(rest), " ", 3); len(fields) == 3 {
				functions[fields[2]] = functions[fields[2]].plus(p)
			}
		case kind == "count" && len(runs) > 0:
			_, err = fmt.Sscanf(rest, "%f %f\n", &p.instructions, &p.bound)
			p.bound /= 2
			r := &runs[len(runs)-1]
			r.rounds, functions = append(r.rounds, round{p, functions}), map[string]price{}
		default:
			err = errors.New("not a job or a count")
		}
		if err != nil {
			return nil, fmt.Errorf("reading the counts: %q: %w", line, err)
		}
	}
	for i, r := range runs {
		if len(r.rounds) < 3 {
			return nil, fmt.Errorf("job %s did not finish", r.name)
		}
		runs[i].empty, runs[i].rounds = r.rounds[1], r.rounds[2:] // the first is the setup
	}
	return runs, nil
}

// perOperation returns the median of r's rounds, which leaves out one in which
// the heap grew or a timer fired, divided among its operations.
func (r run) perOperation(mark price) round {
	median := slices.SortedFunc(slices.Values(r.rounds), byInstructions)[len(r.rounds)/2]
	share := 1 / float64(r.reps)
	one := round{median.minus(mark).times(share), map[string]price{}}
	for name, p := range median.functions {
		one.functions[name] = p.times(share)
	}
	return one
}

// parseCounts returns the cost of one operation of each job in a program's output.
func parseCounts(out string) ([]result, error) {
	runs, err := parseRuns(out)
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, errors.New("the jobs printed nothing")
	}
	// The cost of a round of no operations, when nothing disturbs it.
	mark := slices.MinFunc(runs, func(a, b run) int { return byInstructions(a.empty, b.empty) }).empty.price
	loop := runs[0].perOperation(mark).price
	var list []result
	for _, r := range runs[1:] {
		one := r.perOperation(mark)
		p := one.minus(loop)
		list = append(list, result{r.job, map[unit]float64{instructions: p.instructions, bound: p.bound}, one.functions})
	}
	return list, nil
}
