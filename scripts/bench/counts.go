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

func (r round) result(j job) result {
	return result{j, map[unit]float64{instructions: r.instructions, bound: r.bound}, r.functions}
}

// A run is what a program printed for one job.
type run struct {
	job
	empty  round   // of no operations
	rounds []round // of job.reps operations each
}

// parseRuns reads the output of a program under the plugin. The protocol is
// described in testdata/bench/jobs/measure.go.
// The round at the end is what ran after the last mark.
func parseRuns(out string) (runs []run, end round, err error) {
	functions := map[string]price{}
	for line := range strings.Lines(out) {
		var p price
		switch kind, rest, _ := strings.Cut(line, " "); {
		case kind == "job":
			var r run
			_, err = fmt.Sscanf(rest, "%s %d %d\n", &r.name, &r.bytes, &r.reps)
			runs = append(runs, r)
		case kind == "in":
			p, err = parsePrice(rest)
			if fields := strings.SplitN(strings.TrimSpace(rest), " ", 3); len(fields) == 3 {
				functions[fields[2]] = functions[fields[2]].plus(p)
			}
		case kind == "count" && len(runs) > 0:
			p, err = parsePrice(rest)
			r := &runs[len(runs)-1]
			r.rounds, functions = append(r.rounds, round{p, functions}), map[string]price{}
		case kind == "exit":
			end.price, err = parsePrice(rest)
			end.functions = functions
		default:
			err = errors.New("not a job or a count")
		}
		if err != nil {
			return nil, end, fmt.Errorf("reading the counts: %q: %w", line, err)
		}
	}
	for i, r := range runs {
		if len(r.rounds) < 3 {
			return nil, end, fmt.Errorf("job %s did not finish", r.name)
		}
		runs[i].empty, runs[i].rounds = r.rounds[1], r.rounds[2:] // the first is the setup
	}
	if end.instructions == 0 {
		return nil, end, errors.New("the plugin gave no count at the program's exit")
	}
	return runs, end, nil
}

func parsePrice(text string) (price, error) {
	var instructions, halfCycles float64
	_, err := fmt.Sscan(text, &instructions, &halfCycles)
	return price{instructions, halfCycles / 2}, err
}

// An average chooses the rounds that stand for a job.
type average func([]round) []round

// median leaves out a round in which the heap grew or a timer fired.
func median(rounds []round) []round {
	return slices.SortedFunc(slices.Values(rounds), byInstructions)[len(rounds)/2:][:1]
}

// mean keeps every round, so that each collection is paid for.
func mean(rounds []round) []round { return rounds }

// perOperation divides the chosen rounds, less their marks, among their operations.
func (r run) perOperation(choose average, mark price) round {
	chosen := choose(r.rounds)
	share := 1 / float64(r.reps*len(chosen))
	one := round{functions: map[string]price{}}
	for _, c := range chosen {
		one.price = one.plus(c.minus(mark).times(share))
		for name, p := range c.functions {
			one.functions[name] = one.functions[name].plus(p.times(share))
		}
	}
	return one
}

// parseCounts returns the cost of one operation of each job in a program's output.
func parseCounts(out string, choose average) ([]result, error) {
	runs, _, err := parseRuns(out)
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, errors.New("the jobs printed nothing")
	}
	// The cost of a round of no operations, when nothing disturbs it.
	mark := slices.MinFunc(runs, func(a, b run) int { return byInstructions(a.empty, b.empty) }).empty.price
	loop := runs[0].perOperation(median, mark).price
	var list []result
	for _, r := range runs[1:] {
		one := r.perOperation(choose, mark)
		one.price = one.minus(loop)
		list = append(list, one.result(r.job))
	}
	return list, nil
}
