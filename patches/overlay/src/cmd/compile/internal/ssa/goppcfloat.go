// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

import (
	"cmd/compile/internal/base"
	"cmd/internal/src"
)

// hoistFloatConstants keeps the constant operands of v, if it is arithmetic in
// a loop, in registers. A bare constant is built again on each turn, by two
// instructions. One wrapped in a no-op is not: it starts in the entry block,
// and the tighten pass brings it to its uses but into no loop.
func hoistFloatConstants(v *Value) (changed bool) {
	switch v.Op {
	case OpPPC64FADD, OpPPC64FSUB, OpPPC64FMUL, OpPPC64FDIV, OpPPC64FMADD, OpPPC64FMSUB, OpPPC64FSEL, OpPPC64FCMPU,
		OpPPC64FADDS, OpPPC64FSUBS, OpPPC64FMULS, OpPPC64FDIVS, OpPPC64FMADDS, OpPPC64FMSUBS:
	default:
		return false
	}
	f := v.Block.Func
	for i, c := range v.Args {
		if (c.Op == OpPPC64FMOVDconst || c.Op == OpPPC64FMOVSconst) && f.Config.optimize && f.loopnest().b2l[v.Block.ID] != nil {
			v.SetArg(i, f.Entry.NewValue1(src.NoXPos, OpPPC64LoweredRound64F, c.Type, f.Entry.NewValue0I(src.NoXPos, c.Op, c.Type, c.AuxInt)))
			changed = true
		}
	}
	return changed
}

// A floatBuilder makes float64 arithmetic that rounds exactly where written.
type floatBuilder struct{ builder }

// newFloatBuilder also returns x, shielded from being fused into what follows.
func newFloatBuilder(at, x *Value) (floatBuilder, *Value) {
	b := floatBuilder{builder{at, at.Block.Func.Config.Types.Float64}}
	return b, b.op(OpPPC64LoweredRound64F, x)
}

func (b floatBuilder) num(c float64) *Value        { return b.opConst(OpPPC64FMOVDconst, float64ToAuxInt(c)) }
func (b floatBuilder) add(x, y *Value) *Value      { return b.op(OpPPC64FADD, x, y) }
func (b floatBuilder) sub(x, y *Value) *Value      { return b.op(OpPPC64FSUB, x, y) }
func (b floatBuilder) mul(x, y *Value) *Value      { return b.op(OpPPC64FMUL, x, y) }
func (b floatBuilder) madd(x, y, z *Value) *Value  { return b.op(OpPPC64FMADD, x, y, z) }
func (b floatBuilder) msub(x, y, z *Value) *Value  { return b.op(OpPPC64FMSUB, x, y, z) }
func (b floatBuilder) ifGE0(c, x, y *Value) *Value { return b.op(OpPPC64FSEL, c, x, y) }

// roundWithoutFri returns Floor, Ceil, Trunc or Round of x, whichever op is.
func roundWithoutFri(v *Value, op Op, x *Value) *Value {
	b, x := newFloatBuilder(v, x)

	// n is to be minus the result, and +0 for either zero.
	var minus *Value
	if op == OpRound {
		// With a whole half, the sum for the float just below 0.5 would round up to 1.
		const half = 0.5 - 0x1p-54
		minus = b.sub(b.ifGE0(x, b.num(-half), b.num(half)), x)
	} else {
		minus = b.op(OpPPC64FNEG, x)
	}
	n := b.op(OpPPC64FCFID, b.op(OpPPC64FCTIDZ, minus))
	switch op {
	case OpFloor:
		n = b.ifGE0(b.add(x, n), n, b.add(n, b.num(1)))
	case OpCeil:
		n = b.ifGE0(b.sub(minus, n), n, b.sub(n, b.num(1)))
	}

	// x*0 gives a zero result the sign of x, and passes a NaN on. From 2**52
	// up, where the conversion may overflow, x is whole already.
	return b.ifGE0(b.sub(b.op(OpPPC64FABS, x), b.num(0x1p52)), x, b.msub(x, b.num(0), n))
}

// sqrtWithoutFsqrt returns the correctly rounded square root of x.
func sqrtWithoutFsqrt(v, x *Value) *Value {
	b, x := newFloatBuilder(v, x)

	// Scale a tiny x up, so that no residual below underflows.
	one, tiny := b.num(1), b.num(0x1p-300)
	large := b.sub(x, tiny)
	s := b.mul(x, b.ifGE0(large, one, b.num(0x1p600)))

	estimate := b.op(OpPPC64FRSQRTE, s)
	if n := base.Debug.SpoilRsqrt; n != 0 {
		estimate = b.mul(estimate, b.num(1+float64(n)/1024))
	}

	// Goldschmidt's iteration takes g to sqrt(s) and h to -1/(2g). Each round
	// turns a relative error e into 1.5e², so 5 good bits become 9, 18 and 35.
	g, h := b.mul(s, estimate), b.mul(estimate, b.num(-0.5))
	for range 3 {
		r := b.madd(g, h, b.num(0.5))
		g, h = b.madd(g, r, g), b.madd(h, r, h)
	}

	// For any normal y, y*step is 0.625 to 1.25 units in its last place. A
	// Newton step, good to 70 bits before it rounds, aims half that much too
	// low, so the answer is lo or the next float, hi.
	step := b.num(0x1.4p-53)
	lo := b.madd(b.madd(s, step, b.msub(g, g, s)), h, g)
	hi := b.madd(lo, step, lo)
	// Tuckerman's test: the root lies past their midpoint exactly if s > lo*hi.
	root := b.mul(b.ifGE0(b.msub(lo, hi, s), lo, hi), b.ifGE0(large, one, tiny))

	// Zeros and +Inf have become NaN on the way, and are their own roots.
	return b.ifGE0(root, root, b.ifGE0(x, x, root))
}
