// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

import (
	"math"
	"math/bits"
)

// A span bounds all 64 bits of a register, read as a signed number.
type span struct{ min, max int64 }

var (
	anySpan    = span{math.MinInt64, math.MaxInt64}
	int32Span  = signedSpan(32)
	uint32Span = unsignedSpan(32)
)

func signedSpan(bits int64) span   { return span{-1 << (bits - 1), 1<<(bits-1) - 1} }
func unsignedSpan(bits int64) span { return span{0, 1<<bits - 1} }

func (s span) within(t span) bool { return t.min <= s.min && s.max <= t.max }
func (s span) union(t span) span  { return span{min(s.min, t.min), max(s.max, t.max)} }

// width returns how many bits the numbers in s need, apart from a sign.
func (s span) width() int64 { return int64(bits.Len64(uint64(max(s.max, ^s.min)))) }

func (s span) plus(t span) span {
	if s.width() > 62 || t.width() > 62 {
		return anySpan
	}
	return span{s.min + t.min, s.max + t.max}
}

func (s span) times(t span) span {
	if s.width()+t.width() > 62 {
		return anySpan
	}
	a, b, c, d := s.min*t.min, s.min*t.max, s.max*t.min, s.max*t.max
	return span{min(a, b, c, d), max(a, b, c, d)}
}

func (s span) negated() span { return s.times(span{-1, -1}) }

// mixed bounds the AND, OR or XOR of a number in s and one in t.
func (s span) mixed(t span) span {
	both := s.union(t)
	if both.min >= 0 {
		return unsignedSpan(both.width())
	}
	return signedSpan(both.width() + 1)
}

func (s span) and(t span) span {
	switch {
	case s.min >= 0 && t.min >= 0:
		return span{0, min(s.max, t.max)}
	case s.min >= 0:
		return span{0, s.max}
	case t.min >= 0:
		return span{0, t.max}
	}
	return s.mixed(t)
}

// extended bounds what an extension into t makes of a number in s.
func (s span) extended(t span) span {
	if s.within(t) {
		return s
	}
	return t
}

func (s span) shiftedRight(n int64) span { return span{s.min >> n, s.max >> n} }

// spanDepth limits how far spanOf looks, and so the time that it takes.
const spanDepth = 4

// spanOf bounds v. Only the lower pass may ask, as only there does a PPC64 op
// define the bits above its type: see ppc64Widen.
func spanOf(v *Value) span { return new(spanSearch).of(v, spanDepth) }

// spanIsFinal reports whether all that spanOf looks at has been lowered.
func spanIsFinal(v *Value) bool {
	var search spanSearch
	search.of(v, spanDepth)
	return !search.metGeneric
}

type spanSearch struct{ metGeneric bool }

func (s *spanSearch) of(v *Value, depth int) span {
	if depth < 0 {
		return anySpan
	}
	arg := func(i int) span { return s.of(v.Args[i], depth-1) }
	n := v.AuxInt
	constant := span{n, n}
	switch v.Op {
	case OpCopy:
		return s.of(v.Args[0], depth)
	case OpArg:
		if size := v.Type.Size(); v.Type.IsSigned() {
			return signedSpan(8 * size)
		} else if size < 8 && v.Type.IsInteger() {
			return unsignedSpan(8 * size)
		}
	case OpPPC64MOVDconst:
		return constant

	case OpPPC64MOVBZload, OpPPC64MOVBZloadidx:
		return unsignedSpan(8)
	case OpPPC64MOVHZload, OpPPC64MOVHZloadidx, OpPPC64MOVHBRload, OpPPC64MOVHBRloadidx:
		return unsignedSpan(16)
	case OpPPC64MOVWZload, OpPPC64MOVWZloadidx, OpPPC64MOVWBRload, OpPPC64MOVWBRloadidx, OpPPC64ROTLW, OpPPC64ROTLWconst, OpPPC64SLW:
		return uint32Span
	case OpPPC64MOVHload, OpPPC64MOVHloadidx:
		return signedSpan(16)
	case OpPPC64MOVWload, OpPPC64MOVWloadidx, OpPPC64SRAW:
		return int32Span
	case OpPPC64MOVBZreg:
		return arg(0).extended(unsignedSpan(8))
	case OpPPC64MOVHZreg:
		return arg(0).extended(unsignedSpan(16))
	case OpPPC64MOVWZreg:
		return arg(0).extended(uint32Span)
	case OpPPC64MOVBreg:
		return arg(0).extended(signedSpan(8))
	case OpPPC64MOVHreg:
		return arg(0).extended(signedSpan(16))
	case OpPPC64MOVWreg:
		return arg(0).extended(int32Span)

	case OpPPC64ADD:
		return arg(0).plus(arg(1))
	case OpPPC64ADDconst:
		return arg(0).plus(constant)
	case OpPPC64SUB:
		return arg(0).plus(arg(1).negated())
	case OpPPC64SUBFCconst:
		return constant.plus(arg(0).negated())
	case OpPPC64NEG:
		return arg(0).negated()
	case OpPPC64MULLDconst:
		return arg(0).times(constant)
	case OpPPC64MULLWD:
		return arg(0).extended(int32Span).times(arg(1).extended(int32Span))

	case OpPPC64AND:
		return arg(0).and(arg(1))
	case OpPPC64ANDconst:
		return arg(0).and(constant)
	case OpPPC64OR, OpPPC64XOR:
		return arg(0).mixed(arg(1))
	case OpPPC64ORconst, OpPPC64XORconst:
		return arg(0).mixed(constant)
	case OpPPC64RLWINM:
		if _, mb, me, mask := DecodePPC64RotateMask(n); mb <= me {
			return span{0, int64(uint32(mask))}
		}
	case OpPPC64CLRLSLWI:
		return unsignedSpan(32 - GetPPC64Shiftmb(n) + GetPPC64Shiftsh(n))
	case OpPPC64CLRLSLDI:
		if width := 64 - GetPPC64Shiftmb(n) + GetPPC64Shiftsh(n); width < 64 {
			return unsignedSpan(width)
		}

	case OpPPC64SLDconst:
		return arg(0).times(span{1 << n, 1 << n})
	case OpPPC64SLWconst:
		return arg(0).times(span{1 << n, 1 << n}).extended(uint32Span)
	case OpPPC64SRDconst:
		if x := arg(0); x.min >= 0 || n == 0 {
			return x.shiftedRight(n)
		}
		return unsignedSpan(64 - n)
	case OpPPC64SRADconst:
		return arg(0).shiftedRight(n)
	case OpPPC64SRWconst:
		return arg(0).extended(uint32Span).shiftedRight(n)
	case OpPPC64SRAWconst:
		return arg(0).extended(int32Span).shiftedRight(n)
	case OpPPC64SRW:
		return span{0, arg(0).extended(uint32Span).max}

	case OpPPC64ISEL:
		return arg(0).union(arg(1))
	case OpPPC64SETBC, OpPPC64SETBCR, OpPPC64ADDZEzero:
		return span{0, 1}
	case OpPPC64SUBZEzero:
		return span{-1, 0}
	case OpPPC64CNTLZW:
		return span{0, 32}
	case OpPPC64CNTLZD, OpPPC64POPCNTD:
		return span{0, 64}

	case OpPhi, OpArgIntReg, OpSelect0, OpSelect1, OpSelectN, OpConvert, OpSP, OpSPanchored, OpSB, OpGetG:
		// These outlast lowering.
	default:
		s.metGeneric = s.metGeneric || opcodeTable[v.Op].generic
	}
	return anySpan
}
