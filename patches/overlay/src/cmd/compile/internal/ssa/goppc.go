// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

import (
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
	"internal/buildcfg"
)

// PPC64MaxUnrolled is the most bytes that integer registers clear without a
// loop. They copy half as many, with as many instructions.
const PPC64MaxUnrolled = 256

func lacks(f buildcfg.PPCFeature) bool { return buildcfg.PPC.Lacks(f) }

// initGOPPC puts the rules of PPC64goppc.rules ahead of upstream's.
func (c *Config) initGOPPC() {
	if buildcfg.PPC == nil {
		return
	}
	c.lowerValue = func(v *Value) bool { return rewriteValuePPC64goppc(v) || rewriteValuePPC64(v) }
	c.lateLowerValue = func(v *Value) bool {
		if (v.Op == OpPPC64SETBC || v.Op == OpPPC64SETBCR) && lacks(buildcfg.PPCIsel) {
			return false // upstream would make it a select, which costs more here
		}
		return hoistFloatConstants(v) || rewriteValuePPC64latelower(v)
	}
}

// goppcPass returns an optimisation that only GOPPC CPUs get. On a board, tests compile for other architectures too.
func goppcPass(name string, fn func(*Func)) pass {
	return pass{name: "goppc " + name, disabled: buildcfg.PPC == nil, fn: func(f *Func) {
		if f.Config.arch == "ppc64" {
			fn(f)
		}
	}}
}

// floatAlignment is what these cores need of a floating-point or VSX access.
// Any other traps into the kernel, which QEMU does not show.
const floatAlignment = 4

// floatUnitMayAccess reports whether an integer load or store may become a floating-point one.
func floatUnitMayAccess(ptr *Value, off int32, sym Sym) bool {
	var in *types.Type // what lies at the address, less off
	switch name, isLocal := sym.(*ir.Name); {
	case buildcfg.PPC == nil:
		return true
	case isLocal && (ptr.Op == OpSP || ptr.Op == OpSPanchored):
		in = name.Type()
	case sym == nil && ptr.Type.IsPtr():
		in = ptr.Type.Elem()
	default:
		return false
	}
	return off%floatAlignment == 0 && in.Alignment() >= floatAlignment
}

// blockAlignment returns how well the addresses of v, a Move or Zero, are known to be aligned.
func blockAlignment(v *Value) int64 {
	if t, ok := v.Aux.(*types.Type); ok && t != nil {
		return t.Alignment()
	}
	return 1
}

// avoidsVSX reports whether v, a Move or Zero, must go through integer registers.
func avoidsVSX(v *Value) bool { return lacks(buildcfg.PPCVSX) || blockAlignment(v) < floatAlignment }

// splitsIntoWords reports whether v, a Move or Zero, is best done by separate doubleword ops.
func splitsIntoWords(v *Value) bool {
	return blockAlignment(v) == 8 && v.AuxInt <= 64 && v.AuxInt%8 == 0 && lacks(buildcfg.PPCVSX)
}

// A builder makes values of one type beside the value being rewritten.
type builder struct {
	at  *Value
	typ *types.Type
}

func (b builder) op(op Op, args ...*Value) *Value { return b.opConst(op, 0, args...) }

func (b builder) opConst(op Op, aux int64, args ...*Value) *Value {
	v := b.at.Block.NewValue0I(b.at.Pos, op, b.typ, aux)
	v.AddArgs(args...)
	return v
}

func wordBuilder(at *Value) builder { return builder{at, at.Block.Func.Config.Types.UInt64} }

// wordAround returns the address of the aligned word that holds the byte at ptr.
func wordAround(v, ptr *Value) *Value {
	return builder{v, v.Block.Func.Config.Types.BytePtr}.opConst(OpPPC64RLDICR, encodePPC64RotateMask(0, ^3, 64), ptr)
}

// shiftInWord returns how many bits of its big-endian word lie below the byte at ptr.
func shiftInWord(v, ptr *Value) *Value {
	b := wordBuilder(v)
	return b.opConst(OpPPC64XORconst, 24, b.opConst(OpPPC64RLWINM, encodePPC64RotateMask(3, 24, 32), ptr))
}

// onesInEachByte does the work of popcntb.
func onesInEachByte(v, x *Value) *Value {
	b := wordBuilder(v)
	and := func(x *Value, mask int64) *Value { return b.op(OpPPC64AND, x, b.opConst(OpPPC64MOVDconst, mask)) }
	right := func(x *Value, n int64) *Value { return b.opConst(OpPPC64SRDconst, n, x) }
	x = b.op(OpPPC64SUB, x, and(right(x, 1), 0x5555555555555555))
	x = b.op(OpPPC64ADD, and(x, 0x3333333333333333), and(right(x, 2), 0x3333333333333333))
	return and(b.op(OpPPC64ADD, x, right(x, 4)), 0x0f0f0f0f0f0f0f0f)
}
