package toolchain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"goppc/scripts/internal/series"
)

var tableRow = regexp.MustCompile(`(?m)^\t\{"(\w+)", `)

// CheckCPU refuses a name that is not in the series' CPU table, minutes before
// a toolchain exists that could. The empty name passes.
func CheckCPU(s *series.Series, name string) error {
	var valid []string
	for _, row := range tableRow.FindAllSubmatch(s.Overlay[series.CPUTable], -1) {
		valid = append(valid, string(row[1]))
	}
	valid = append(valid, "power8")
	if name != "" && !slices.Contains(valid, name) {
		return fmt.Errorf("unknown CPU %q: GOPPC must be one of %s", name, strings.Join(valid, ", "))
	}
	return nil
}
