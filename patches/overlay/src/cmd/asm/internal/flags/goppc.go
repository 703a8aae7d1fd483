// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package flags

import (
	"flag"
	"slices"
	"strings"
)

// PPCProbe is not empty when the go command asks only whether the GOPPC CPU can
// run some files. It has not compiled their package, so go_asm.h is empty.
var PPCProbe MultiFlag

func init() {
	flag.Var(&PPCProbe, "ppcprobe", "only check instructions, whatever go_asm.h gives names that start with `prefix`; can be set multiple times")
}

// FromHeader reports whether this is a probe and the real go_asm.h may define name.
func FromHeader(name string) bool {
	return slices.ContainsFunc(PPCProbe, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
