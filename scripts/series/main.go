// Series lets maintainers edit the patch set as git commits, and carry it to other releases.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
)

const usage = `usage: scripts/series.sh open|rebase|generate|save DIR [flags]
       scripts/series.sh drift RELEASE|all [flags]

  open      make DIR a Go tree and git repository with the series as commits
  rebase    as open, but merge the series over from the pinned release before
  generate  write DIR's generated code again, after an edit to the rules or the CPU table
  save      write DIR's commits back to patches/ and rules/
  drift     show what has changed in the files of upstream's that we replace or depend on

  --release NAME        the Go release to open or to rebase onto (default go1.x, the newest)
  --accept              let drift record that our code fits what it shows
` + release.SourceUsage

func main() {
	name := flag.String("release", "go1.x", "")
	accept := flag.Bool("accept", false, "")
	source := release.SourceFlags()
	cli.Main("series", usage, 2, func(ctx context.Context, args []string) error {
		switch verb, operand := args[0], args[1]; verb {
		case "open":
			return open(ctx, *name, *source, operand)
		case "rebase":
			return rebase(ctx, *name, *source, operand)
		case "generate":
			return series.GenerateDevel(ctx, operand)
		case "save":
			checkout, err := harness.Root()
			if err != nil {
				return err
			}
			return series.Save(ctx, checkout, operand, release.Source{}.Load)
		case "drift":
			return drift(ctx, operand, *source, *accept)
		default:
			return fmt.Errorf("unknown command %q: use open, rebase, generate, save or drift", verb)
		}
	})
}

// load returns the series for a release, and its unpatched sources.
func load(ctx context.Context, name string, source release.Source) (*series.Series, release.Tree, error) {
	pin, s, err := series.Select(name, source)
	if err != nil {
		return nil, nil, err
	}
	tree, err := source.Load(ctx, pin)
	return s, tree, err
}

func open(ctx context.Context, name string, source release.Source, dir string) error {
	s, tree, err := load(ctx, name, source)
	if err != nil {
		return err
	}
	if err := s.Open(ctx, tree, dir); err != nil {
		return err
	}
	return finish(ctx, tree, dir)
}

func rebase(ctx context.Context, name string, source release.Source, dir string) error {
	_, onto, err := load(ctx, name, source)
	if err != nil {
		return err
	}
	previous, ok := release.Pin{Version: onto.Version()}.Previous()
	if !ok {
		return fmt.Errorf("no pinned release comes before %s", onto.Version())
	}
	s, from, err := load(ctx, previous.Version, release.Source{})
	if err != nil {
		return err
	}
	log.Printf("rebasing from %s onto %s", from.Version(), onto.Version())
	if err := s.Rebase(ctx, from, onto, dir); errors.Is(err, series.ErrConflict) {
		return fmt.Errorf("%w\nResolve it in %s, then run git add and git rebase --continue there. At the end, run series.sh generate", err, dir)
	} else if err != nil {
		return err
	}
	return finish(ctx, onto, dir)
}

func finish(ctx context.Context, tree release.Tree, dir string) error {
	if err := series.GenerateDevel(ctx, dir); err != nil {
		return err
	}
	log.Printf("opened %s in %s; build it there with src/make.bash", tree.Version(), dir)
	return nil
}
