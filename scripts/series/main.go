// Series lets maintainers edit the patch set as git commits.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
)

const usage = `usage: scripts/series.sh open|generate|save DIR [flags]

  open      make DIR a Go tree and git repository with the series as commits
  generate  write DIR's generated code again, after an edit to the rules or the CPU table
  save      write DIR's commits back to patches/ and rules/

Flags of open:
  --release NAME        the Go release (default go1.x, the newest)
` + release.SourceUsage

// A toolchain with this word as its GOPPCHASH is told apart by its binaries, so
// the build cache follows every edit.
const develID = "devel"

func main() {
	name := flag.String("release", "go1.x", "")
	source := release.SourceFlags()
	cli.Main("series", usage, 2, func(ctx context.Context, args []string) error {
		switch verb, dir := args[0], args[1]; verb {
		case "open":
			return open(ctx, *name, *source, dir)
		case "generate":
			return series.Generate(ctx, dir, develID)
		case "save":
			checkout, err := harness.Root()
			if err != nil {
				return err
			}
			return series.Save(ctx, checkout, dir)
		default:
			return fmt.Errorf("unknown command %q: use open, generate or save", verb)
		}
	})
}

func open(ctx context.Context, name string, source release.Source, dir string) error {
	pin, s, err := series.Select(name, source)
	if err != nil {
		return err
	}
	tree, err := source.Load(ctx, pin)
	if err != nil {
		return err
	}
	if err := s.Open(ctx, tree, dir); err != nil {
		return err
	}
	if err := series.Generate(ctx, dir, develID); err != nil {
		return err
	}
	log.Printf("opened %s in %s; build it there with src/make.bash", tree.Version(), dir)
	return nil
}
