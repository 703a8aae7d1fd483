package harness

import (
	"fmt"
	"strings"
)

// The table itself is in zppccpu.go, which scripts/generate.sh copies from the overlay.

// POWER8 stands for upstream's code on the processor that it is meant for.
var POWER8 = &PPCCPU{Name: "power8", Features: ^PPCFeature(0), GCC: "power8", QEMU: []string{"power8"}}

// LookupCPU returns the named row of the table or of more, or an error that lists the names.
func LookupCPU(name string, more ...*PPCCPU) (*PPCCPU, error) {
	var valid []string
	for _, c := range append(more, PPCCPUs...) {
		if c.Name == name {
			return c, nil
		}
		valid = append(valid, c.Name)
	}
	return nil, fmt.Errorf("unknown CPU %q: use one of %s", name, strings.Join(valid, ", "))
}
