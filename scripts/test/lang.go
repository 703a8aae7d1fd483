package main

// The lang suite runs upstream's test/ directory. A release from the module
// proxy has none, and borrows that of an installed one.

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

// testdirDriver is the package that runs GOROOT/test.
const testdirDriver = "cmd/internal/testdir"

// A testDir says where a toolchain's test/ directory is.
type testDir struct {
	goroot string // the toolchain's own, or a view of it that adds test/
	lender string // the series of the release that test/ is borrowed from, if it is
}

func langJobs(_ context.Context, c *cell) ([]job, error) {
	jobs := []job{c.job(goTest{pkg: "cmd/compile/internal/test", sandbox: true})}
	if err := c.findTestDir(); err != nil {
		return nil, err
	}
	if c.testDir.goroot == "" {
		log.Printf("%s has no test/ directory, which comes only with a pinned release that is installed on PATH", c.version)
		return jobs, nil
	}
	const parts = 16 // so that little is lost to an interruption
	for i := range parts {
		jobs = append(jobs, c.job(goTest{
			pkg: testdirDriver, part: fmt.Sprintf("part %d", i+1), sandbox: true, countSubtests: true, laterPart: i > 0,
			args: []string{fmt.Sprint("-shard=", i), fmt.Sprint("-shards=", parts)},
		}))
	}
	return jobs, nil
}

// findTestDir sets g.testDir, unless no release has a test/ directory.
func (g *goTree) findTestDir() error {
	if g.testDir.goroot != "" {
		return nil
	}
	if _, err := os.Stat(filepath.Join(g.Root, "test")); err == nil {
		g.testDir = testDir{goroot: g.Root}
		return nil
	}
	for _, pin := range release.Pins() {
		tests := release.Installed(pin)
		maps.DeleteFunc(tests, func(name string, _ []byte) bool { return !strings.HasPrefix(name, "test/") })
		if len(tests) > 0 {
			log.Printf("%s has no test/ directory, and borrows that of %s", g.version, pin.Version)
			view, err := viewWith(g.Root, pin.Version, tests)
			g.testDir = testDir{view, pin.Minor()}
			return err
		}
	}
	return nil
}

// viewWith returns a GOROOT in the cache that has links to all that is in root,
// and the files of another release. The build cache takes it for root.
func viewWith(root, version string, files release.Tree) (string, error) {
	cache, err := harness.CacheDir("test", "goroots")
	if err != nil {
		return "", err
	}
	view := filepath.Join(cache, fmt.Sprintf("%s-%.8x", version, sha256.Sum256([]byte(root))))
	if _, err := os.Stat(view); err == nil {
		return view, nil
	}
	partial, err := os.MkdirTemp(cache, "")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	entries, err := os.ReadDir(root)
	if err != nil {
		return "", err
	}
	for _, e := range entries {
		if err := os.Symlink(filepath.Join(root, e.Name()), filepath.Join(partial, e.Name())); err != nil {
			return "", err
		}
	}
	if err := files.Write(partial); err != nil {
		return "", err
	}
	return view, os.Rename(partial, view)
}
