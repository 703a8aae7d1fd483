// Generate writes the overlay's generated files.
package main

import (
	"context"
	"path/filepath"

	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/project"
	"goppc/scripts/internal/release"
)

const usage = `usage: scripts/generate.sh

Rewrites the files in patches/overlay that come from the generators in scripts/generate.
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
		root, err := project.Root()
		if err != nil {
			return err
		}
		return generate().Write(filepath.Join(root, "patches", "overlay"))
	})
}
