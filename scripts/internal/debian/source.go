package debian

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"goppc/scripts/harness"
)

// Source downloads the upstream archive of a source package into dir, and
// returns its path. It leaves the machine's own apt settings and lists as they are.
func Source(ctx context.Context, name, dir string) (string, error) {
	apt := func(args ...string) (string, error) {
		return harness.Output(harness.Command(ctx, dir, "apt-get", args...))
	}
	// Ask for sources wherever the machine gets its own release's programs.
	var list string
	for _, origin := range []string{"Debian", "Ubuntu"} {
		lines, err := apt("indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)", "Created-By: Packages", "Origin: "+origin)
		if err != nil {
			return "", err
		}
		list += lines
	}
	if err := os.WriteFile(filepath.Join(dir, "sources.list"), []byte(list), 0o666); err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Join(dir, "lists", "partial"), 0o777); err != nil {
		return "", err
	}
	for _, command := range [][]string{{"update"}, {"source", "--download-only", name}} {
		if _, err := apt(append(command, "-o", "Dir::Etc::SourceList="+filepath.Join(dir, "sources.list"), "-o", "Dir::Etc::SourceParts=-",
			"-o", "Dir::State::Lists="+filepath.Join(dir, "lists"), "-o", "Dir::Cache="+dir)...); err != nil {
			return "", err
		}
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if ok, _ := filepath.Match(name+"_*.orig.tar.?z", e.Name()); ok {
			return filepath.Join(dir, e.Name()), nil
		}
	}
	return "", fmt.Errorf("apt-get source %s gave no upstream archive (%v)", name, err)
}
