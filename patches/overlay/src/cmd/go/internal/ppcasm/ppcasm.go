// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package ppcasm decides what becomes of a package whose assembly a GOPPC CPU
// cannot run.
package ppcasm

import (
	"go/build"
	"maps"
	"path/filepath"
	"slices"

	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
	"cmd/go/internal/str"
	"cmd/internal/par"
)

// A Variant says which code a package is built from.
type Variant string

const (
	Own      Variant = ""       // what its build constraints select
	Portable Variant = "purego" // what they select with the tag purego
	Tuned    Variant = "tuned"  // the same, with this toolchain's assembly in place of its own
)

var variants par.Cache[string, Variant]

// Of returns the variant for the package in dir.
func Of(dir string) Variant {
	if cfg.PPC.CPU == nil || dir == "" {
		return Own
	}
	return variants.Do(dir, func() Variant { return choose(dir) })
}

func choose(dir string) Variant {
	// The patches have seen to Go's own packages. That leaves those it
	// vendors, and the FIPS snapshots, which only seem to be in GOROOT.
	if str.HasFilePathPrefix(fsys.Actual(dir), cfg.GOROOTsrc) && !str.HasFilePathPrefix(dir, filepath.Join(cfg.GOROOTsrc, "vendor")) {
		return Own
	}
	if !hasAssembly(dir) {
		return Own
	}
	// Errors are for the loader to report.
	own, _ := cfg.BuildContext.ImportDir(dir, 0)
	if len(own.SFiles) == 0 || len(own.CgoFiles) > 0 || !slices.Contains(own.AllTags, "purego") {
		return Own
	}
	if substitute(own) {
		return Tuned
	}
	// With no portable version, the assembler's error says the most.
	portable, err := portableContext().ImportDir(dir, 0)
	if err != nil || slices.Equal(portable.SFiles, own.SFiles) || !illegal(own) {
		return Own
	}
	return Portable
}

// hasAssembly spares most packages from being parsed.
func hasAssembly(dir string) bool {
	entries, _ := fsys.ReadDir(dir)
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".s" {
			if ok, _ := cfg.BuildContext.MatchFile(dir, e.Name()); ok {
				return true
			}
		}
	}
	return false
}

func portableContext() *build.Context {
	ctxt := cfg.BuildContext
	ctxt.BuildTags = append(slices.Clip(ctxt.BuildTags), "purego")
	return &ctxt
}

// Context returns the build context for the package in dir.
func Context(dir string) *build.Context {
	if Of(dir) == Portable {
		return portableContext()
	}
	ctxt := cfg.BuildContext
	return &ctxt
}

// Tags is Context for the module loader, which holds its tags in a set.
func Tags(dir string, tags map[string]bool) map[string]bool {
	if tags["*"] || Of(dir) != Portable {
		return tags
	}
	tags = maps.Clone(tags)
	tags["purego"] = true
	return tags
}
