// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/build"
	"internal/buildcfg"
	"maps"
	"path/filepath"
	"slices"

	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
)

// standIns maps files of a package to those in GOROOT/lib/goppc that replace them.
type standIns map[string]string

// The packages of golang.org/x/crypto that have some.
var (
	aead     = standIns{"chacha20poly1305_noasm.go": "chacha20poly1305.go.txt"}
	blake2s  = standIns{"blake2s_386.s": "blake2s.s", "blake2s_generic.go": "blake2s.go.txt"}
	chacha20 = standIns{"chacha_ppc64x.s": "chacha20.s", "chacha_ppc64x.go": "chacha20.go.txt"}
	poly1305 = standIns{"sum_ppc64x.s": "poly1305.s"}
)

// alternatives replace the stand-ins that need a feature, on a CPU that lacks it.
var alternatives = map[string]struct {
	lacking buildcfg.PPCFeature
	file    string
}{
	"chacha20.s": {buildcfg.PPCAltiVec, "chacha20_scalar.s"},
	"poly1305.s": {buildcfg.PPCFixedMul, "poly1305_mullw.s"},
}

// tuned lists, by sourceHash, the versions that they are known to fit. Go's
// vendored copies are among them.
var tuned = map[string]standIns{
	"da525aaded66eb7c2b72c6a051b54c8b8530b1dab77848c5367b0395ac204a36": aead,     // v0.31.0 to v0.43.0
	"01fbe2910aeeb22be491bb21a5130fc68cba83f5acb55b18abebae2583109eb7": aead,     // v0.44.0 to v0.46.0
	"2bd4c0dce16061b45b5e09c0161ed8088c42a12233317aaede966c56c5b9a33c": aead,     // v0.47.0 to v0.60.0
	"d395093bedd9987052ed2a698dd57588c725e7260baee6a2bd487392db07ddf5": blake2s,  // v0.31.0 to v0.58.0
	"f80b453cc7df0725dc371e5b22f5db0565a4f9c976993c4caac0d9f9bcbeaa0b": blake2s,  // v0.59.0 to v0.60.0
	"cce4201cbd6bcdcc99b8c44a27192ad962415bf650447bda9783c2c1dfa51d5e": chacha20, // v0.31.0 to v0.60.0
	"26282d482707793020cb37e8cf7cc81e17da45263e715c4b134e96a35e7746a7": poly1305, // v0.31.0 to v0.36.0
	"d46e93a9a99e56bd706e7edead1244073f119d5585cd3a13c96d0e032cef01de": poly1305, // v0.37.0 to v0.54.0
	"18ca5d33204f44cccc5c1c669d76a67e72174da0d396a8fae319f4d6cb74abd1": poly1305, // v0.55.0 to v0.60.0
}

// hasStandIn reports whether a file of this name is replaced in some known package.
func hasStandIn(name string) bool {
	for _, files := range tuned {
		if files[name] != "" {
			return true
		}
	}
	return false
}

// substitute replaces files of p if p is a known package, and reports whether it
// did. It returns the names among them that p would not build.
func substitute(p *build.Package) (added []string, ok bool) {
	own := slices.Concat(p.GoFiles, p.SFiles)
	if ctxt := &cfg.BuildContext; ctxt.Compiler != "gc" || slices.Contains(ctxt.BuildTags, "purego") || !slices.ContainsFunc(own, hasStandIn) {
		return nil, false
	}
	files, ok := tuned[sourceHash(p.Dir, own)]
	for _, theirs := range slices.Sorted(maps.Keys(files)) {
		ours := files[theirs]
		if other, ok := alternatives[ours]; ok && cfg.PPC.CPU.Features&other.lacking == 0 {
			ours = other.file
		}
		fsys.Substitute(filepath.Join(p.Dir, theirs), filepath.Join(cfg.GOROOT, "lib", "goppc", ours))
		if !slices.Contains(own, theirs) {
			added = append(added, theirs)
		}
	}
	return added, ok
}

// sourceHash identifies the named files in dir, with either line ending.
func sourceHash(dir string, names []string) string {
	h := sha256.New()
	for _, name := range names {
		data, _ := fsys.ReadFile(filepath.Join(dir, name))
		fmt.Fprintf(h, "%x  %s\n", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))), name)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}
