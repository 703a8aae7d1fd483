package muslcc

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"goppc/scripts/harness"
)

// A Recipe makes a directory with the cross compiler. It is plain data, so that
// the cache's key can cover all of it.
type Recipe struct {
	Inputs map[string]string // directories to copy into the working directory, by their names there
	Files  map[string]string // executable files to write there
	Steps  [][]string        // commands to run there, which leave the result in "out"
}

type step = []string

// Key is a hash of r, of all that is in its inputs, and of the versions of the cross tools.
func (r Recipe) Key(ctx context.Context) (string, error) {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q\n", r.Files, r.Steps)
	for _, tool := range []string{GCC, triple + "-as", triple + "-ld"} {
		cmd := harness.Command(ctx, "/", tool, "--version")
		cmd.Env = buildEnv()
		version, err := harness.Output(cmd)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(h, "%q\n", version)
	}
	for _, input := range slices.Sorted(maps.Keys(r.Inputs)) {
		if err := r.walk(input, func(name string, data []byte, _ fs.FileMode) error {
			_, err := fmt.Fprintf(h, "%q %x\n", name, sha256.Sum256(data))
			return err
		}); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%.8x", h.Sum(nil)), nil
}

// walk visits the files of an input, under their names in the working directory.
func (r Recipe) walk(input string, visit func(name string, data []byte, mode fs.FileMode) error) error {
	fsys := os.DirFS(r.Inputs[input])
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && d.Name() == ".git" {
			return fs.SkipDir
		}
		if err != nil || d.IsDir() {
			return err
		}
		info, err := fs.Stat(fsys, name) // through a link
		if err != nil {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		return visit(filepath.Join(input, name), data, info.Mode())
	})
	if err != nil {
		return fmt.Errorf("reading %s: %w", r.Inputs[input], err)
	}
	return nil
}

// Build returns the result of r in the cache's folder kind. If it has to be made, it first logs notice.
func (r Recipe) Build(ctx context.Context, kind, notice string) (string, error) {
	key, err := r.Key(ctx)
	if err != nil {
		return "", err
	}
	return harness.Cached(ctx, kind, key, func(work string) error {
		log.Print(notice)
		write := func(name string, data []byte, mode fs.FileMode) error {
			file := filepath.Join(work, name)
			if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
				return err
			}
			return os.WriteFile(file, data, mode|0o666)
		}
		for input := range r.Inputs {
			if err := r.walk(input, write); err != nil {
				return err
			}
		}
		for name, text := range r.Files {
			if err := write(name, []byte(text), 0o777); err != nil {
				return err
			}
		}
		return run(ctx, work, r.Steps...)
	})
}

// buildEnv holds next to nothing of the user's, since configure, make and gcc
// heed dozens of variables, and a board's SDK sets many of them.
func buildEnv() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + os.TempDir(), fmt.Sprint("MAKEFLAGS=-s -j", runtime.GOMAXPROCS(0))}
}

func run(ctx context.Context, dir string, steps ...step) error {
	for _, argv := range steps {
		cmd := harness.Command(ctx, dir, argv[0], argv[1:]...)
		cmd.Env = buildEnv()
		if _, err := harness.Output(cmd); err != nil {
			return err
		}
	}
	return nil
}

// glob returns the names in dir that match pattern. There must be one.
func glob(dir, pattern string) ([]string, error) {
	names, err := fs.Glob(os.DirFS(dir), pattern)
	if len(names) == 0 && err == nil {
		err = fmt.Errorf("%s has no %s", dir, pattern)
	}
	return names, err
}
