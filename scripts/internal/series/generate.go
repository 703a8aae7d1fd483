package series

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

// CPUTable is the file that defines the values of GOPPC.
const CPUTable = "src/internal/buildcfg/ppccpu.go"

const (
	ssaDir = "src/cmd/compile/internal/ssa/"
	genDir = ssaDir + "_gen/" // where the rules land
	ourOps = genDir + "PPC64goppcOps.go"
)

// The files that Generate adds.
const (
	distTable    = "src/cmd/dist/zgoppc.go"
	rewriteRules = ssaDir + "rewritePPC64goppc.go"
)

// regenerated lists the files of upstream's that Generate changes.
var regenerated = []string{ssaDir + "opGen.go", ssaDir + "rewritePPC64.go", ssaDir + "rewritePPC64latelower.go"}

// Generate writes the generated code into a patched GOROOT: the compiler's
// rewrite rules, and for cmd/dist the CPU table, the hashes of the watched
// files as they are now, and id, the GOPPCHASH.
func (s *Series) Generate(ctx context.Context, goroot, id string) error {
	return generate(ctx, goroot, id, s.accepted.paths())
}

// GenerateDevel is Generate for a work tree, at any of its commits. No file is
// watched there, and the tools are told apart by their binaries, so the build
// cache follows every edit.
func GenerateDevel(ctx context.Context, dir string) error { return generate(ctx, dir, "devel", nil) }

func generate(ctx context.Context, goroot, id string, watched []string) error {
	for _, name := range []string{distTable, rewriteRules} {
		if err := os.RemoveAll(filepath.Join(goroot, name)); err != nil {
			return err
		}
	}
	files, err := readPresent(goroot, append([]string{CPUTable, ourOps}, watched...))
	if err != nil {
		return err
	}
	if table, ok := files[CPUTable]; ok {
		dist := fmt.Appendf(nil, "%s\nconst goppcHash = %q\n\nvar goppcWatched = []struct{ path, hash string }{\n", CopyOfCPUTable(table, "main"), id)
		for _, name := range watched {
			dist = fmt.Appendf(dist, "\t{%q, %q},\n", name, hashIn(files, name))
		}
		if err := (release.Tree{distTable: append(dist, "}\n"...)}).Write(goroot); err != nil {
			return err
		}
	}

	// The generator is built by the user's Go, so that it runs on a board too.
	// -trimpath lets its build be cached from one tree to the next.
	args := []string{"run", "-trimpath", "."}
	if _, ok := files[ourOps]; ok {
		args = append(args, "-ppc64")
	}
	_, err = harness.Output(harness.Command(ctx, filepath.Join(goroot, genDir), "go", args...))
	return err
}

// readPresent reads those of the files that goroot has.
func readPresent(goroot string, names []string) (release.Tree, error) {
	files := release.Tree{}
	for _, name := range names {
		if data, err := os.ReadFile(filepath.Join(goroot, name)); err == nil {
			files[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

// CopyOfCPUTable returns the source of the CPU table as a file of a package that cannot import it.
func CopyOfCPUTable(table []byte, pkg string) string {
	_, decls, _ := strings.Cut(string(table), "\npackage buildcfg\n")
	return "// Code generated from internal/buildcfg/ppccpu.go. DO NOT EDIT.\n\npackage " + pkg + "\n" + decls
}
