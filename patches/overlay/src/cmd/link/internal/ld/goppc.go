// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ld

import (
	"internal/buildcfg"
	"path"
)

// relocatesItself is set for a PIE that names no dynamic loader.
var relocatesItself bool

// dropLoader has a PIE for a GOPPC CPU relocate itself if that is all that it
// would need a loader for. These systems have musl or an ELFv1 glibc, so none
// has the loader that the linker would name. Yocto names ELFv1's for every
// program, but that one would crash on this ELFv2 file.
func (ctxt *Link) dropLoader() {
	const entry = "_rt0_ppc64_linux"
	usableLoader := *flagInterpreter != "" && path.Base(*flagInterpreter) != "ld64.so.1"
	relocatesItself = buildcfg.PPC != nil && ctxt.IsPIE() && ctxt.IsInternal() &&
		havedynamic == 0 && !usableLoader && *flagEntrySymbol == entry
	if relocatesItself {
		*flagEntrySymbol = entry + "_pie"
		*FlagD = false // it asks for no loader, but would also drop the relocations
	}
}
