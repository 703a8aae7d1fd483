// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"fmt"
	"go/build"
	"internal/buildcfg"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
)

// standInDir holds our files. It is under GOROOT/src, and outside cmd and testdata,
// because that is all that every distribution installs.
const standInDir = "crypto/internal/_xcrypto"

// A tuning is our code for one package of golang.org/x/crypto.
type tuning struct {
	standIns map[string]string // from files of the package to those that replace them
	names    []string          // what our files declare or rely on, besides what the replaced ones declare
	fits     []string          // the fingerprints of the versions that are known to suit them
}

// Go's vendored copies are among these versions.
var tunings = []tuning{
	{
		standIns: map[string]string{"chacha20poly1305_noasm.go": "chacha20poly1305.go.txt"},
		names:    []string{"firstBlock", "writeBlocks"},
		fits: []string{
			"bffb6318c391ea3ca48bea644571fd47e4ec388c36af11ef9fb7c42e8e8d77f0", // from v0.31.0
			"55e210b13a242596ec3cc941b6a070399176e29bb9f1c660804f1c70daeb5305", // from v0.44.0
			"19e41bc032b73380d6b38d40710efdb42be2f88113b1d9c8cc52858506049598", // from v0.47.0
		},
	},
	{
		standIns: map[string]string{"blake2s_386.s": "blake2s.s", "blake2s_generic.go": "blake2s.go.txt"},
		names:    []string{"hashBlocksPPC", "hashBlocks", "iv"},
		fits: []string{
			"453a1ed7237979ebb153c1bc65a407f876e42987e2743883a29a116b81c24509", // from v0.31.0
		},
	},
	{
		standIns: map[string]string{"chacha_ppc64x.s": "chacha20.s", "chacha_ppc64x.go": "chacha20.go.txt"},
		names:    []string{"Cipher"},
		fits: []string{
			"18faa78f8debaff1082d83f87ae07f4101b9faa8993611dd2fc7dd55d893635d", // from v0.31.0
		},
	},
	{
		standIns: map[string]string{"sum_ppc64x.s": "poly1305.s"},
		names:    []string{"update", "macState"},
		fits: []string{
			"2a28642cc1eee14b5d6aba5d7f4d21dcb69c9e7b01e962a582e5dc3107c55ef3", // from v0.31.0
		},
	},
}

// alternatives replace the stand-ins that need a feature, on a CPU that lacks it.
var alternatives = map[string]struct {
	lacking buildcfg.PPCFeature
	file    string
}{
	"chacha20.s": {buildcfg.PPCAltiVec, "chacha20_scalar.s"},
	"poly1305.s": {buildcfg.PPCFixedMul, "poly1305_mullw.s"},
}

func (t tuning) replaces(file string) bool { return t.standIns[file] != "" }

// tuningFor returns the tuning that replaces one of the files, or nil.
func tuningFor(files []fs.DirEntry) *tuning {
	for i, t := range tunings {
		if slices.ContainsFunc(files, func(e fs.DirEntry) bool { return t.replaces(e.Name()) }) {
			return &tunings[i]
		}
	}
	return nil
}

// substitute replaces files of the package in dir if t is known to fit it, and
// reports whether it did. It returns those that the package would not build.
func (t tuning) substitute(dir string) (added []string, ok bool) {
	ctxt := &cfg.BuildContext
	if ctxt.Compiler != "gc" || slices.Contains(ctxt.BuildTags, "purego") {
		return nil, false
	}
	p, err := ctxt.ImportDir(dir, 0)
	own := slices.Concat(p.GoFiles, p.SFiles)
	if err != nil || !slices.ContainsFunc(own, t.replaces) || !t.suits(p) {
		return nil, false
	}
	for _, theirs := range slices.Sorted(maps.Keys(t.standIns)) {
		ours := t.standIns[theirs]
		if other, ok := alternatives[ours]; ok && cfg.PPC.CPU.Lacks(other.lacking) {
			ours = other.file
		}
		fsys.Substitute(filepath.Join(dir, theirs), filepath.Join(cfg.GOROOTsrc, standInDir, ours))
		if !slices.Contains(own, theirs) {
			added = append(added, theirs)
		}
	}
	return added, true
}

// suits reports whether p is a version that t fits. If not, -v and -x say so.
func (t tuning) suits(p *build.Package) bool {
	sum, err := t.fingerprint(p)
	if err != nil {
		return false // the build reports it
	}
	known := slices.Contains(t.fits, sum)
	if !known && (cfg.BuildV || cfg.BuildX) {
		fmt.Fprintf(os.Stderr, "# %s is not tuned: cmd/go/internal/ppcasm/tuned.go lacks its fingerprint, %s\n", p.Dir, sum)
	}
	return known
}
