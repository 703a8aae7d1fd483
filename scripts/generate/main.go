// Generate writes the overlay's generated files.
package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
)

const usage = `usage: scripts/generate.sh

Rewrites the files in patches/overlay that come from the generators in scripts/generate,
and the scripts' own copy of the CPU table.
`

// A generator returns files by their paths under GOROOT. It panics if what it
// describes cannot be built, such as a sum that may overflow.
type generator func() map[string][]byte

// generators gets an entry from each of the other files of this package.
var generators []generator

func generate() release.Tree {
	files := release.Tree{}
	for _, g := range generators {
		for name, text := range g() {
			files[name] = text
		}
	}
	return files
}

func main() {
	cli.Main("generate", usage, 0, func(context.Context, []string) error {
		root, err := harness.Root()
		if err != nil {
			return err
		}
		table, err := harnessTable(root)
		if err != nil {
			return err
		}
		return errors.Join(table.Write(root), generate().Write(filepath.Join(root, "patches", "overlay")))
	})
}

// harnessTable returns package harness's copy of the CPU table, by its path in the checkout.
func harnessTable(checkout string) (release.Tree, error) {
	table, err := os.ReadFile(filepath.Join(checkout, "patches", "overlay", series.CPUTable))
	return release.Tree{"scripts/harness/zppccpu.go": []byte(series.CopyOfCPUTable(table, "harness"))}, err
}
