package main

// This file says what a job's outcome depends on, so that --resume keeps it no longer than it holds.

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// inputs are the hashes of files that a toolchain's label does not cover.
type inputs struct {
	shared   string // the runner, the overlay and a toolchain that was given, which may be a work tree
	checkout string // all of it, for the project's own tests, which read even the manual
}

func readInputs(checkout, givenRoot string) (inputs, error) {
	trees := []string{filepath.Join(checkout, "scripts"), filepath.Join(checkout, "patches"), filepath.Join(checkout, "go.mod")}
	if givenRoot != "" {
		for _, name := range []string{"bin", "lib", "pkg/tool", "src", "test"} {
			trees = append(trees, filepath.Join(givenRoot, name))
		}
	}
	// A job's own skips are part of its setting, so a new one costs no other job its pass.
	shared, sharedErr := hashTrees(filepath.Join(checkout, "scripts", "test", "skips.txt"), trees...)
	all, err := hashTrees(filepath.Join(checkout, ".git"), checkout)
	return inputs{shared, all}, errors.Join(sharedErr, err)
}

// hashTrees hashes the names and contents of all that lies in the trees, but for one path.
func hashTrees(except string, trees ...string) (string, error) {
	h := sha256.New()
	for _, tree := range trees {
		if info, err := os.Stat(tree); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err == nil && info.IsDir() {
			tree += "/" // which may be a link
		}
		err := filepath.WalkDir(tree, func(file string, d fs.DirEntry, err error) error {
			switch {
			case file == except && d.IsDir():
				return fs.SkipDir
			case err != nil || file == except || !d.Type().IsRegular():
				return err
			}
			data, err := os.ReadFile(file)
			fmt.Fprintf(h, "%q %d\n", file, len(data))
			h.Write(data)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)), nil
}

// setting describes all that j's outcome depends on.
func (j job) setting() string {
	c := j.cell
	setting := fmt.Sprintf("%s %s --run=%s %s %q", c.version, c.Root, c.run, c.inputs.shared, c.skipsOf(j.pkg))
	if j.pkg == "ci" || strings.HasPrefix(j.pkg, "scripts/") || isOwn(j.pkg) {
		setting += " " + c.inputs.checkout
	}
	return setting
}
