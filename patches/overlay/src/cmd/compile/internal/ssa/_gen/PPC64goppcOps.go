// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"flag"
	"slices"
)

var onlyPPC64 = flag.Bool("ppc64", false, "leave the other rewrite rules as they are, which saves most of the time")

// This adds the ops that only GOPPC CPUs use. It runs after PPC64Ops.go, whose
// name sorts first. Each op copies one of upstream's that has the same
// registers, because the way to spell those differs between releases.
func init() {
	ppc64 := &archs[slices.IndexFunc(archs, func(a arch) bool { return a.name == "PPC64" })]
	ppc64.genSIMDfile = "../../ppc64/goppc.go" // the second place to look for code generation
	add := func(name, asm, like string) {
		op := ppc64.ops[slices.IndexFunc(ppc64.ops, func(op opData) bool { return op.name == like })]
		op.name, op.asm = name, asm
		ppc64.ops = append(ppc64.ops, op)
	}
	add("FSEL", "FSEL", "FMADD")       // arg0 >= 0 ? arg1 : arg2, so arg2 for a NaN
	add("FRSQRTE", "FRSQRTE", "FSQRT") // 1/sqrt(arg0), to 5 bits
	add("RLDIMI", "RLDIMI", "RLWMI")   // arg0 with its high word replaced by the low word of arg1
	add("MULLWD", "MULLW", "MULLD")    // the whole product of the signed low words of arg0 and arg1

	// As upstream's, but with no VSX.
	for _, name := range []string{"Move", "MoveShort", "Zero", "ZeroShort"} {
		add("LoweredScalar"+name, "", "Lowered"+name)
	}

	// Swap arg2 with the byte that is arg1 bits up in the aligned word at arg0.
	add("LoweredAtomicExchangeByteInWord", "", "LoweredAtomicCas32")
}
