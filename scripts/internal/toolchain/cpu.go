package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"goppc/scripts/internal/project"
	"goppc/scripts/internal/series"
)

// A CPU is a row of a toolchain's CPU table.
type CPU struct {
	Name     string
	Features []string
	GCC      string   // the C compiler's -mcpu
	QEMU     []string // the models that stand for it
}

// CPUs is a CPU table.
type CPUs []CPU

// ReadCPUs returns the table of the toolchain in goroot, an absolute path.
func ReadCPUs(ctx context.Context, goroot string) (CPUs, error) {
	out, err := project.Output(project.Command(ctx, "/", filepath.Join(goroot, "bin", "go"), "tool", "ppcaudit", "-list", "-json"))
	if err != nil {
		return nil, err
	}
	var table CPUs
	for row := range strings.Lines(out) {
		var c CPU
		if err := json.Unmarshal([]byte(row), &c); err != nil {
			return nil, err
		}
		table = append(table, c)
	}
	return table, nil
}

// Lookup returns the named CPU, or an error that lists the names.
func (table CPUs) Lookup(name string) (CPU, error) {
	var valid []string
	for _, c := range table {
		if c.Name == name {
			return c, nil
		}
		valid = append(valid, c.Name)
	}
	return CPU{}, fmt.Errorf("unknown CPU %q: use one of %s", name, strings.Join(valid, ", "))
}

var tableRow = regexp.MustCompile(`(?m)^\t\{"(\w+)", `)

// CheckCPU refuses a name that is not in the series' CPU table, minutes before
// a toolchain exists that could. The empty name passes.
func CheckCPU(s *series.Series, name string) error {
	if name == "" {
		return nil
	}
	var table CPUs
	for _, row := range tableRow.FindAllSubmatch(s.Overlay[series.CPUTable], -1) {
		table = append(table, CPU{Name: string(row[1])})
	}
	_, err := append(table, CPU{Name: "power8"}).Lookup(name)
	return err
}
