package ci

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/qemuplugin"
)

// QEMU just makes a floating-point or VSX access that is off a word boundary.
// A real core traps into the kernel.
func TestCPUAlignsFloatAccesses(t *testing.T) {
	t.Parallel()
	s := shell{T: t, dir: t.TempDir()}
	checkout, err := filepath.Abs("..")
	s.check(err)
	plugin, err := qemuplugin.Misaligned.Build(t.Context(), checkout, s.dir)
	s.check(err)
	inTestdata(t, "misaligned").with("GOPPC="+testCPU).run("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", s.path("program"))

	accesses := map[string]int{}
	for line := range strings.Lines(s.run("qemu-ppc64", "-cpu", cpu.QEMU[0], "-plugin", plugin, "program")) {
		accesses[strings.TrimSpace(strings.TrimPrefix(line, "misaligned "))]++
	}

	const canary = "main.canary.abi0"
	planted := 4
	if !cpu.Lacks(harness.PPCVSX) {
		planted += 2 * 2 // quadwords
	}
	if accesses[canary] != planted {
		t.Errorf("the plugin saw %d misaligned accesses in %s, which makes %d", accesses[canary], canary, planted)
	}
	delete(accesses, canary)
	for _, function := range slices.Sorted(maps.Keys(accesses)) {
		t.Errorf("%d misaligned accesses in %s", accesses[function], function)
	}
}
