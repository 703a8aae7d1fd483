// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package ppcasm decides what becomes of a package whose assembly a GOPPC CPU
// cannot run, and which packages get code that is tuned for it.
package ppcasm

import (
	"go/build"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
	"cmd/go/internal/str"
	"cmd/internal/par"
)

// A Variant says which code a package is built from.
type Variant string

const (
	Own      Variant = ""       // what its build constraints select
	Portable Variant = "purego" // what they select with the tag purego, or one like it
	Tuned    Variant = "tuned"  // as Own, with this toolchain's files in place of some of the package's
)

// A choice is the decision on one package.
type choice struct {
	variant Variant
	tags    []string // that make it Portable
	added   []string // see AddedAssembly
}

var choices par.Cache[string, choice]

// Of returns the variant for the package in dir.
func Of(dir string) Variant { return choiceFor(dir).variant }

// AddedAssembly returns the files that the package in dir builds although their
// names are for another target. Our assembly stands in for them, where the package
// has none for ppc64. A new name would fail in tools that open what go list prints.
func AddedAssembly(dir string) []string { return choiceFor(dir).added }

func choiceFor(dir string) choice {
	if cfg.PPC.CPU == nil || dir == "" {
		return choice{}
	}
	return choices.Do(dir, func() choice {
		// The patches have seen to Go's own packages. That leaves those it
		// vendors, and the FIPS snapshots, which only seem to be in GOROOT.
		if str.HasFilePathPrefix(fsys.Actual(dir), cfg.GOROOTsrc) && !str.HasFilePathPrefix(dir, filepath.Join(cfg.GOROOTsrc, "vendor")) {
			return choice{}
		}
		entries, _ := fsys.ReadDir(dir)
		entries = sources(dir, entries)
		if t := tuningFor(entries); t != nil {
			if added, ok := t.substitute(dir); ok {
				return choice{variant: Tuned, added: added}
			}
		}
		if !slices.ContainsFunc(entries, isAssembly) {
			return choice{}
		}
		return cached(dir, entries, choose)
	})
}

func isAssembly(e fs.DirEntry) bool { return filepath.Ext(e.Name()) == ".s" }

// sources leaves out the directories, and the Go and assembly files whose names
// are for other targets. It opens nothing.
func sources(dir string, entries []fs.DirEntry) []fs.DirEntry {
	ctxt := cfg.BuildContext
	ctxt.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		if e.IsDir() || !isAssembly(e) && filepath.Ext(e.Name()) != ".go" {
			return e.IsDir()
		}
		match, _ := ctxt.MatchFile(dir, e.Name())
		return !match
	})
}

// choose decides on the package in dir, which is not tuned, and reports whether
// the choice will hold for as long as its files stay the same.
func choose(dir string) (c choice, lasts bool) {
	// Errors are for the loader to report.
	own, err := cfg.BuildContext.ImportDir(dir, 0)
	tags := slices.DeleteFunc(slices.Clone(own.AllTags), func(tag string) bool { return !turnsOffAssembly(tag) })
	if len(own.SFiles) == 0 || len(own.CgoFiles) > 0 || len(tags) == 0 {
		return choice{}, err == nil
	}
	if v := probe(own); v != illegal {
		return choice{}, v == legal
	}

	// Each tag is tried alone, from purego back to noasm, and then all together.
	slices.Reverse(tags)
	for _, set := range append(slices.Collect(slices.Chunk(tags, 1)), tags) {
		if p, err := contextWith(set).ImportDir(dir, 0); err == nil && !slices.Equal(p.SFiles, own.SFiles) && probe(p) != illegal {
			return choice{variant: Portable, tags: set}, true
		}
	}
	// With no portable version, the assembler's error says the most.
	return choice{}, false
}

// turnsOffAssembly reports whether tag is purego or noasm, in one of their
// spellings or after a prefix, as in math_big_pure_go.
func turnsOffAssembly(tag string) bool {
	return slices.ContainsFunc([]string{"_purego", "_pure_go", "_noasm", "_no_asm"}, func(suffix string) bool {
		return strings.HasSuffix("_"+tag, suffix)
	})
}

func contextWith(tags []string) *build.Context {
	ctxt := cfg.BuildContext
	ctxt.BuildTags = append(slices.Clip(ctxt.BuildTags), tags...)
	return &ctxt
}

// Context returns the build context for the package in dir.
func Context(dir string) *build.Context { return contextWith(choiceFor(dir).tags) }

// Tags is Context for the module loader, which holds its tags in a set.
func Tags(dir string, tags map[string]bool) map[string]bool {
	if tags["*"] || Of(dir) != Portable {
		return tags
	}
	tags = maps.Clone(tags)
	for _, tag := range choiceFor(dir).tags {
		tags[tag] = true
	}
	return tags
}
