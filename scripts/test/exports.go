package main

// A package such as math/bits shows its insides to its tests in export_test.go.
// For that one file, go test compiles again all that imports the package, which
// is most of what a test links. An overlay that makes these files ordinary ones
// lets several packages share that work.

import (
	"context"
	"path/filepath"

	"goppc/scripts/harness"
)

// exporting are the packages of core that are worth it.
var exporting = []string{"math", "math/bits", "strconv", "strings"}

// buildWithExports builds what every test links under that overlay, and returns its flag.
func (c *cell) buildWithExports(ctx context.Context) (string, error) {
	replace := map[string]string{}
	for _, pkg := range exporting {
		dir := filepath.Join(c.Root, "src", pkg)
		file := filepath.Join(dir, "export_test.go")
		replace[file], replace[filepath.Join(dir, "export_shared.go")] = "", file
	}
	flag, err := harness.OverlayFlag(replace)
	if err == nil {
		_, err = harness.Output(c.command(ctx, c.cpu, "build", flag, "testing", "testing/internal/testdeps"))
	}
	return flag, err
}
