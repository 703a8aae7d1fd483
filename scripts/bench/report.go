package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// exactUnits tells benchstat that one sample of a count is enough.
const exactUnits = `Unit instr/op assume=exact
Unit instr/B assume=exact
Unit cycle-bound/op assume=exact
Unit cycle-bound/B assume=exact
Unit B/op assume=exact
`

// writeBenchmarks writes one build's results in Go's benchmark format.
func writeBenchmarks(w io.Writer, cpu string, b build, list []result) {
	fmt.Fprintf(w, "cpu: %s\nbuild: %s\n", cpu, b)
	for _, r := range list {
		fmt.Fprintf(w, "Benchmark%s\t%d", r.name, r.reps)
		for _, u := range units {
			cost, ok := r.cost[u]
			if !ok {
				continue
			}
			fmt.Fprintf(w, "\t%.1f %s/op", cost, u)
			if r.bytes > 0 {
				fmt.Fprintf(w, "\t%.4g %s/B", cost/float64(r.bytes), u)
			}
		}
		fmt.Fprintln(w)
	}
}

// writeTable writes a Markdown table whose first row is the heading, unless it has no other.
func writeTable(w io.Writer, rows [][]string) {
	if len(rows) < 2 {
		return
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], 3, utf8.RuneCountInString(cell))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	fmt.Fprintln(w)
	for _, row := range slices.Insert(rows, 1, rule) {
		fmt.Fprintf(w, "| %-*s |", widths[0], row[0])
		for i, cell := range row[1:] {
			fmt.Fprintf(w, " %*s |", widths[i+1], cell)
		}
		fmt.Fprintln(w)
	}
}

// commas rounds x to a whole number, with its digits in groups of three.
func commas(x float64) string {
	s := fmt.Sprintf("%.0f", x)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// writeJobs writes a table for each kind of cost, with the builds side by side.
func writeJobs(w io.Writer, cpu string, peers []build, all results) {
	for _, columns := range [][]unit{{instructions, bound}, {size}, {cpuTime}} {
		heading := []string{cpu}
		for _, u := range columns {
			heading = append(heading, string(u))
			for _, b := range peers {
				heading = append(heading, string(b))
			}
		}
		rows := [][]string{heading}
		for _, r := range all {
			if _, ok := r.cost[goppc][columns[0]]; !ok {
				continue
			}
			cells := []string{r.name}
			for _, u := range columns {
				cells = append(cells, r.cells(peers, u)...)
			}
			rows = append(rows, cells)
		}
		writeTable(w, rows)
	}
}

// cells returns our cost and each peer's, which ours follows as a multiple of it.
func (r row) cells(peers []build, u unit) []string {
	cells := []string{commas(r.cost[goppc][u])}
	for _, b := range peers {
		cell := "-"
		if ratio, ok := r.ratio(b, u); ok {
			cell = fmt.Sprintf("%s (%.2f)", commas(r.cost[b][u]), ratio)
		}
		cells = append(cells, cell)
	}
	return cells
}

// writeGroups writes a table for each peer, of our cost as a multiple of its own.
func writeGroups(w io.Writer, cpu string, peers []build, all results) {
	for _, b := range peers {
		rows := [][]string{{"Over " + string(b), "CPU", "Jobs", "Count, mean", "Bound, mean", "Count, worst", "Bound, worst"}}
		for _, g := range groups() {
			count, cycles := all.summarize(g.covers, b, instructions), all.summarize(g.covers, b, bound)
			if count.jobs > 0 {
				rows = append(rows, []string{g.title, cpu, fmt.Sprint(count.jobs),
					fmt.Sprintf("%.3f", count.geomean), fmt.Sprintf("%.3f", cycles.geomean), count.describeWorst(), cycles.describeWorst()})
			}
		}
		writeTable(w, rows)
	}
}

func (s summary) describeWorst() string {
	_, work, _ := strings.Cut(s.worstJob, "/")
	return fmt.Sprintf("%s %.2f", work, s.worst)
}

// writeProfile writes the functions that have the most of a result's bound.
func writeProfile(w io.Writer, r result, lines int) {
	names := slices.Sorted(maps.Keys(r.functions))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(r.functions[b].bound, r.functions[a].bound) })
	var total float64
	for _, p := range r.functions {
		total += p.bound
	}
	rows := [][]string{{r.name, "share", string(bound), string(instructions)}}
	for _, name := range names[:min(lines, len(names))] {
		p := r.functions[name]
		rows = append(rows, []string{name, fmt.Sprintf("%.1f%%", 100*p.bound/total), commas(p.bound), commas(p.instructions)})
	}
	writeTable(w, rows)
}
