package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"goppc/scripts/harness"
)

// An outcome is the result of a job.
type outcome struct {
	Passed   int       `json:"passed"`
	Skipped  int       `json:"skipped"`          // by the tests themselves, or by the skip file
	Listed   []string  `json:"listed,omitempty"` // the latter
	Failures []failure `json:"failures,omitempty"`
	Seconds  float64   `json:"seconds"`
	Resumed  bool      `json:"resumed,omitempty"`
}

type failure struct {
	Test   string `json:"test"`
	Output string `json:"output"`
}

func (o outcome) counts() counts { return counts{o.Passed, len(o.Failures), o.Skipped} }

func (o outcome) String() string {
	if o.Resumed {
		return fmt.Sprintf("%v (resumed)", o.counts())
	}
	text := fmt.Sprintf("%v (%.0f s)", o.counts(), o.Seconds)
	for _, f := range o.Failures {
		text += fmt.Sprintf("\nFAIL %s\n%s", f.Test, strings.TrimRight(f.Output, "\n"))
	}
	return text
}

type counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

func (c *counts) add(more counts) {
	*c = counts{c.Passed + more.Passed, c.Failed + more.Failed, c.Skipped + more.Skipped}
}

func (c counts) String() string {
	text := fmt.Sprintf("%d passed, %d failed", c.Passed, c.Failed)
	if c.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped", c.Skipped)
	}
	return text
}

// A report is the result of a whole run.
type report struct {
	counts
	Cells []*cellReport `json:"cells"`
}

type cellReport struct {
	cell    *cell
	Suite   string `json:"suite"`
	Release string `json:"release"`
	CPU     string `json:"cpu"`
	Version string `json:"version"`
	counts
	Jobs []jobReport `json:"jobs"`
}

type jobReport struct {
	Name string `json:"name"`
	outcome
}

func (r *report) add(j job, o outcome) {
	if !slices.ContainsFunc(r.Cells, func(c *cellReport) bool { return c.cell == j.cell }) {
		c := j.cell
		r.Cells = append(r.Cells, &cellReport{cell: c, Suite: c.suite.name, Release: c.pin.Minor(), CPU: c.cpu.Name, Version: c.version})
	}
	c := r.Cells[len(r.Cells)-1] // a cell's jobs come together
	c.Jobs = append(c.Jobs, jobReport{j.name(), o})
	c.counts.add(o.counts())
	r.counts.add(o.counts())
}

// publish writes the JSON report to file, and the table and totals to w.
func (r *report) publish(file string, w io.Writer) error {
	if file == "" {
		dir, err := harness.CacheDir("test")
		if err != nil {
			return err
		}
		file = filepath.Join(dir, "report.json")
	}
	err := writeJSON(file, r)
	if err == nil {
		log.Printf("the report is in %s", file)
	}

	table := tabwriter.NewWriter(w, 0, 8, 2, ' ', 0)
	fmt.Fprintln(table, "suite\trelease\tcpu\tpassed\tfailed\tskipped\tof them listed\tjob seconds")
	var failed []string
	for _, c := range r.Cells {
		listed, seconds := 0, 0.0
		for _, j := range c.Jobs {
			listed, seconds = listed+len(j.Listed), seconds+j.Seconds
			for _, f := range j.Failures {
				failed = append(failed, fmt.Sprintln("FAIL", c.Release, c.CPU, c.Suite, j.Name, f.Test))
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t%.0f\n", c.Suite, c.Release, c.CPU, c.Passed, c.Failed, c.Skipped, listed, seconds)
	}
	table.Flush()
	fmt.Fprintf(w, "%s%v\n", strings.Join(failed, ""), r.counts)
	return err
}

func writeJSON(file string, v any) error {
	data, err := json.MarshalIndent(v, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(data, '\n'), 0o666)
}
