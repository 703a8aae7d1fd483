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

// tuned lists the versions of golang.org/x/crypto's packages that a file in
// GOROOT/lib/goppc is known to fit, by sourceHash. Go vendors some of them.
var tuned = map[string]string{}

// substitute replaces the assembly of p if p is a known package, and reports whether it did.
func substitute(p *build.Package) bool {
	file, ok := tuned[sourceHash(p)]
	if ok {
		fsys.Substitute(filepath.Join(p.Dir, p.SFiles[0]), filepath.Join(cfg.GOROOT, "lib", "goppc", file))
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
