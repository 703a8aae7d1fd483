// Export writes the patch set as one flat series, for distributions.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
)

const usage = `usage: scripts/export.sh RELEASE DIR [flags]

Writes numbered patches to DIR, in place of those of an earlier export. Applied to
the pristine release by patch -p1 -F0, they give the sources that apply.sh builds.
It needs git.

` + release.SourceUsage

func main() {
	source := release.SourceFlags()
	cli.Main("export", usage, 2, func(ctx context.Context, args []string) error {
		pin, s, err := series.Select(args[0], *source)
		if err != nil {
			return err
		}
		tree, err := source.Load(ctx, pin)
		if err != nil {
			return err
		}
		release.WarnIfUntested(tree.Version())
		id := s.ID(pin, tree)
		patches, err := s.Export(ctx, tree, id)
		if err != nil {
			return err
		}

		files := release.Tree{}
		for _, p := range patches {
			files[p.Name] = []byte(p.String())
		}
		if err := removeEarlier(args[1]); err != nil {
			return err
		}
		if err := files.Write(args[1]); err != nil {
			return err
		}
		size := s.SizeOf(patches)
		fmt.Printf("%d patches for %s change %d upstream lines, besides %d that fix upstream's bugs and %d that are generated\n",
			len(patches), harness.Label(tree.Version(), id), size.Port, size.Fixes, size.Generated)
		return nil
	})
}

// removeEarlier deletes exported patches from dir, and leaves a distribution's own.
func removeEarlier(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		file := filepath.Join(dir, e.Name())
		if !strings.HasSuffix(file, ".patch") {
			continue
		}
		if data, _ := os.ReadFile(file); series.IsExported(string(data)) {
			if err := os.Remove(file); err != nil {
				return err
			}
		}
	}
	return err
}
