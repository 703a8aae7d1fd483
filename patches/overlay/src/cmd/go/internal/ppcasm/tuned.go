// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/build"
	"path/filepath"
	"slices"

	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
)

// The files in GOROOT/lib/goppc that stand in for those of two packages of golang.org/x/crypto.
var (
	chacha20 = map[string]string{"chacha_ppc64x.s": "chacha20.s", "chacha_ppc64x.go": "chacha20.go.txt"}
	poly1305 = map[string]string{"sum_ppc64x.s": "poly1305.s"}
)

// tuned lists, by sourceHash, the versions that they are known to fit. Go's
// vendored copies are among them.
var tuned = map[string]map[string]string{
	"cce4201cbd6bcdcc99b8c44a27192ad962415bf650447bda9783c2c1dfa51d5e": chacha20, // v0.31.0 to v0.60.0
	"26282d482707793020cb37e8cf7cc81e17da45263e715c4b134e96a35e7746a7": poly1305, // v0.31.0 to v0.36.0
	"d46e93a9a99e56bd706e7edead1244073f119d5585cd3a13c96d0e032cef01de": poly1305, // v0.37.0 to v0.54.0
	"18ca5d33204f44cccc5c1c669d76a67e72174da0d396a8fae319f4d6cb74abd1": poly1305, // v0.55.0 to v0.60.0
}

// substitute replaces the assembly of p if p is a known package, and reports whether it did.
func substitute(p *build.Package) bool {
	files, ok := tuned[sourceHash(p)]
	for theirs, ours := range files {
		fsys.Substitute(filepath.Join(p.Dir, theirs), filepath.Join(cfg.GOROOT, "lib", "goppc", ours))
	}
	return ok
}

// sourceHash identifies the files of p that a build would use, with either line ending.
func sourceHash(p *build.Package) string {
	h := sha256.New()
	for _, name := range slices.Concat(p.GoFiles, p.SFiles) {
		data, _ := fsys.ReadFile(filepath.Join(p.Dir, name))
		fmt.Fprintf(h, "%x  %s\n", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))), name)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}
