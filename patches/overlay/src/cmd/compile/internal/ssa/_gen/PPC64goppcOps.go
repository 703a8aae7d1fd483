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
	add := func(name, asm, like string) *opData {
		op := ppc64.ops[slices.IndexFunc(ppc64.ops, func(op opData) bool { return op.name == like })]
		op.name, op.asm = name, asm
		ppc64.ops = append(ppc64.ops, op)
		return &ppc64.ops[len(ppc64.ops)-1]
	}
	add("FSEL", "FSEL", "FMADD")       // arg0 >= 0 ? arg1 : arg2, so arg2 for a NaN
	add("FRSQRTE", "FRSQRTE", "FSQRT") // 1/sqrt(arg0), to 5 bits
	add("RLDIMI", "RLDIMI", "RLWMI")   // arg0 with its high word replaced by the low word of arg1
	add("MULLWD", "MULLW", "MULLD")    // the whole product of the signed low words of arg0 and arg1

	// The bytes of arg0, or of its low word, in reverse.
	add("SWAPD", "", "BRD").resultNotInArgs = true
	add("SWAPW", "", "BRD").resultNotInArgs = true

	// As upstream's, but with no VSX.
	for _, name := range []string{"Move", "MoveShort", "Zero", "ZeroShort"} {
		add("LoweredScalar"+name, "", "Lowered"+name)
	}

	// Swap arg2 with the byte that is arg1 bits up in the aligned word at arg0.
	add("LoweredAtomicExchangeByteInWord", "", "LoweredAtomicCas32")

	for _, size := range []string{"32", "64"} {
		// Add auxint to what is at arg0. The sum of words has junk above it.
		op := add("LoweredAtomicAddconst"+size, "", "LoweredAtomicAdd"+size)
		op.argLength, op.aux, op.reg.inputs = 2, "Int64", op.reg.inputs[:1]

		// A compare-and-swap whose result is the flags, equal if it swapped. Only branchOnSwap makes one.
		op = add("LoweredAtomicCasFlags"+size, "", "LoweredAtomicCas"+size)
		op.reg.outputs, op.resultNotInArgs = nil, false
	}
}
