// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// On some cores the time of a 64-bit multiply depends on its operands. There
// cryptography builds its products from mullw and mulhwu, whose time is fixed.

import (
	"cmd/internal/obj"
	"internal/buildcfg"
	"math/bits"
	"strings"
)

// holdsSecrets reports whether a package, or a symbol, is in a tree of cryptographic code.
func holdsSecrets(name string) bool {
	return strings.HasPrefix(name, "crypto/internal/fips140/") ||
		strings.HasPrefix(strings.TrimPrefix(name, "vendor/"), "golang.org/x/crypto/")
}

// needsFixedTime reports whether v, a multiply, must be made of multiplies of
// words. That goes for cryptographic code wherever it is inlined or
// instantiated, and for all that is inlined into it.
func needsFixedTime(v *Value) bool {
	if !lacks(buildcfg.PPCFixedMul) {
		return false
	}
	f := v.Block.Func
	ctxt := f.Config.ctxt
	secret := holdsSecrets(ctxt.Pkgpath) || f.OwnAux != nil && f.OwnAux.Fn != nil && holdsSecrets(f.OwnAux.Fn.Name)
	ctxt.InlTree.AllParents(ctxt.InnermostPos(v.Pos).Base().InliningIndex(), func(call obj.InlinedCall) {
		secret = secret || holdsSecrets(call.Func.Name)
	})
	return secret
}

// A digit is the low word of a value, as an unsigned number up to max. The
// methods of multiplier take and return a nil value for zero.
type digit struct {
	*Value
	max uint32
}

type multiplier struct{ builder }

// digits splits x into its two words.
func (m multiplier) digits(x *Value) (high, low digit) {
	switch s := spanOf(x); {
	case s.min == s.max:
		constant := func(c int64) digit { return digit{m.opConst(OpPPC64MOVDconst, int64(int32(c))), uint32(c)} }
		return constant(s.min >> 32), constant(s.min)
	case s.within(uint32Span):
		return digit{}, digit{x, uint32(s.max)}
	case s.min >= 0:
		return digit{m.highWord(x), uint32(s.max >> 32)}, digit{x, 1<<32 - 1}
	}
	return digit{m.highWord(x), 1<<32 - 1}, digit{x, 1<<32 - 1}
}

func (m multiplier) highWord(x *Value) *Value {
	if x == nil {
		return nil
	}
	return m.opConst(OpPPC64SRDconst, 32, x)
}

func (m multiplier) lowWord(x *Value) *Value {
	if x == nil {
		return nil
	}
	return m.op(OpPPC64MOVWZreg, x)
}

func (m multiplier) sum(terms ...*Value) (total *Value) {
	for _, x := range terms {
		if total == nil {
			total = x
		} else if x != nil {
			total = m.op(OpPPC64ADD, total, x)
		}
	}
	return total
}

func (m multiplier) orZero(x *Value) *Value {
	if x == nil {
		return m.opConst(OpPPC64MOVDconst, 0)
	}
	return x
}

// mul returns a value whose low word is that of a*b for MULLWD, and its high word for MULHWU.
func (m multiplier) mul(op Op, a, b digit) *Value {
	if most := uint64(a.max) * uint64(b.max); most == 0 || op == OpPPC64MULHWU && most < 1<<32 {
		return nil
	}
	return m.op(op, a.Value, b.Value)
}

// product returns all of a*b.
func (m multiplier) product(a, b digit) *Value {
	low := m.mul(OpPPC64MULLWD, a, b)
	if low == nil || a.max|b.max < 1<<31 {
		return low
	}
	return m.op(OpPPC64RLDIMI, low, m.orZero(m.mul(OpPPC64MULHWU, a, b)))
}

// lowProduct returns x*y.
func lowProduct(v, x, y *Value) *Value {
	m := multiplier{wordBuilder(v)}
	isWord := func(x *Value) bool { return spanOf(x).within(int32Span) }
	if isWord(x) && isWord(y) {
		return m.op(OpPPC64MULLWD, x, y)
	}
	for range 2 {
		if s := spanOf(y); s.min == s.max && signedBits(s.min) <= maxShifts {
			return m.byShifts(x, s.min)
		}
		// The generic rules make this of a sum of two products.
		if (y.Op == OpPPC64ADD || y.Op == OpPPC64SUB) && isWord(x) && isWord(y.Args[0]) && isWord(y.Args[1]) {
			return m.op(y.Op, m.op(OpPPC64MULLWD, x, y.Args[0]), m.op(OpPPC64MULLWD, x, y.Args[1]))
		}
		x, y = y, x
	}
	x1, x0 := m.digits(x)
	y1, y0 := m.digits(y)
	high := m.sum(m.mul(OpPPC64MULHWU, x0, y0), m.mul(OpPPC64MULLWD, x1, y0), m.mul(OpPPC64MULLWD, x0, y1))
	return m.op(OpPPC64RLDIMI, m.orZero(m.mul(OpPPC64MULLWD, x0, y0)), m.orZero(high))
}

func lowProductByConstant(v, x *Value, c int64) *Value {
	return lowProduct(v, x, wordBuilder(v).opConst(OpPPC64MOVDconst, c))
}

// highProduct returns the high 64 bits of the unsigned x*y. No sum overflows,
// since a product of two words leaves room to add two more.
func highProduct(v, x, y *Value) *Value {
	m := multiplier{wordBuilder(v)}
	x1, x0 := m.digits(x)
	y1, y0 := m.digits(y)
	first := m.sum(m.product(x1, y0), m.lowWord(m.mul(OpPPC64MULHWU, x0, y0)))
	second := m.product(x0, y1)
	if second != nil {
		second = m.sum(second, m.lowWord(first))
	}
	return m.orZero(m.sum(m.product(x1, y1), m.highWord(first), m.highWord(second)))
}

// maxShifts is the most shifted copies of a value that cost less than multiplying its words.
const maxShifts = 3

// lowestSignedBit returns the lowest term, sign<<shift, in the shortest way to
// write c as a sum of such terms.
func lowestSignedBit(c int64) (sign, shift int64) {
	shift = int64(bits.TrailingZeros64(uint64(c)))
	return 2 - c>>shift&3, shift
}

// signedBits counts those terms.
func signedBits(c int64) (n int) {
	for ; c != 0; n++ {
		sign, shift := lowestSignedBit(c)
		c -= sign << shift
	}
	return n
}

// byShifts returns x*c.
func (m multiplier) byShifts(x *Value, c int64) *Value {
	var plus, minus *Value
	for c != 0 {
		sign, shift := lowestSignedBit(c)
		c -= sign << shift
		term := x
		if shift > 0 {
			term = m.opConst(OpPPC64SLDconst, shift, x)
		}
		if sign > 0 {
			plus = m.sum(plus, term)
		} else {
			minus = m.sum(minus, term)
		}
	}
	if minus == nil {
		return m.orZero(plus)
	}
	return m.op(OpPPC64SUB, m.orZero(plus), minus)
}
