package series

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
)

// CPUTable is the file that defines the values of GOPPC.
const CPUTable = "src/internal/buildcfg/ppccpu.go"

// The files that Generate adds.
const (
	distTable    = "src/cmd/dist/zgoppc.go"
	rewriteRules = ssaDir + "rewritePPC64goppc.go"
	ssaDir       = "src/cmd/compile/internal/ssa/"
)

// regenerated lists the files of upstream's that Generate changes.
var regenerated = []string{ssaDir + "opGen.go", ssaDir + "rewritePPC64.go", ssaDir + "rewritePPC64latelower.go"}

// Generate writes the generated code into a patched GOROOT: the compiler's
// rewrite rules, and for cmd/dist the CPU table and id, the GOPPCHASH.
func Generate(ctx context.Context, goroot, id string) error {
	table, err := os.ReadFile(filepath.Join(goroot, CPUTable))
	if err != nil {
		return err
	}
	dist := fmt.Sprintf("%s\nconst goppcHash = %q\n", CopyOfCPUTable(table, "main"), id)
	if err := os.WriteFile(filepath.Join(goroot, distTable), []byte(dist), 0o666); err != nil {
		return err
	}

	// The generator is built by the user's Go, so that it runs on a board too.
	// -trimpath lets its build be cached from one tree to the next.
	_, err = harness.Output(harness.Command(ctx, filepath.Join(goroot, genDir), "go", "run", "-trimpath", ".", "-ppc64"))
	return err
}

// CopyOfCPUTable returns the source of the CPU table as a file of a package that cannot import it.
func CopyOfCPUTable(table []byte, pkg string) string {
	_, decls, _ := strings.Cut(string(table), "\npackage buildcfg\n")
	return "// Code generated from internal/buildcfg/ppccpu.go. DO NOT EDIT.\n\npackage " + pkg + "\n" + decls
}
