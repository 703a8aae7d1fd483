// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package bigmod

import (
	"crypto/internal/fips140/narrow"
	"crypto/internal/impl"
	"math/bits"
)

// Each method here does the work of one of Nat's and returns true, or returns
// false if the modulus has no narrow form. Nat's own code then runs, in which the
// compiler has replaced the 64-bit multiplications.

const hasNarrow = true

// useNarrow says whether a new Modulus gets a narrow form. Only tests clear it.
var useNarrow = true

func init() { impl.Register("rsa", "narrow", &useNarrow) }

// Fewer words do not repay the conversions. With more, one multiplication, which
// cannot be preempted, would take too long.
const minNarrowWords, maxNarrowWords = 10, 16384 / _W

// An oddForm takes the place of Modulus's field odd. A further field, even an
// empty one, would change the code for other targets.
type oddForm struct {
	odd    bool
	narrow narrowModulus
}

// A narrowModulus is an odd modulus in digits, or empty.
type narrowModulus struct {
	digits []int32
	ss     []int32 // S*S
}

// spareBits is the logarithm of S/R.
func (m *Modulus) spareBits() int { return digitBits*len(m.narrow.digits) - _W*len(m.nat.limbs) }

// narrowRR gives m its narrow form, and sets x to R*R.
func (x *Nat) narrowRR(m *Modulus) bool {
	words := len(m.nat.limbs)
	if !useNarrow || words < minNarrowWords || words > maxNarrowWords {
		return false
	}
	const blockBits = blockDigits * digitBits
	n := (_W*words + 2 + blockBits - 1) / blockBits * blockDigits
	both := make([]int32, 2*n)
	m.narrow = narrowModulus{both[:n], both[n:]}
	narrow.Split(m.narrow.digits, m.nat.limbs, digitBits, 0, digitBias)

	// Two squarings take S times its fourth root to S*S.
	var space accumulatorSpace
	a := space.accumulator(m)
	size, logS := m.BitLen(), digitBits*n
	power := a.split([]uint{1}, size-1)
	shiftModulo(power, logS+logS/4-(size-1), m.narrow.digits, size)
	a.set(power)
	a.square()
	a.square()
	a.get(m.narrow.ss)

	a.multiply(a.split([]uint{1}, logS-2*m.spareBits()))
	a.result(x, m)
	return true
}

// shiftModulo multiplies x by 2^shift modulo m, which has size bits. Before and
// after, x is between -m and m.
func shiftModulo(x []int32, shift int, m []int32, size int) {
	// leading is a number over 2^(size-30), give or take 2.
	leading := func(digits []int32) int32 {
		top := (size - 1) / digitBits
		up := uint(digitBits*top - (size - 30))
		sum := int(digits[top])<<up + int(digits[top-1])>>(digitBits-up)
		if top+1 < len(digits) {
			sum += int(digits[top+1]) << (digitBits + up)
		}
		return int32(sum)
	}
	// This is 2^58 over the leading bits of m. A divide instruction would leak them.
	var reciprocal int32
	for i, divisor, rest := 0, int(leading(m)), 1<<28; i < 30; i++ {
		rest = 2*rest - divisor
		tooFar := rest >> 63
		rest += divisor & tooFar
		reciprocal = 2*reciprocal + 1 + int32(tooFar)
	}
	// The estimate of x/m is right to 26 bits, so after a shift by 24 the nearest
	// quotient is missed by less than a quarter.
	for ; shift > 0; shift -= 24 {
		step := uint(min(shift, 24))
		quotient := int32((int(leading(x))*int(reciprocal) + 1<<(57-step)) >> (58 - step))
		carry := 0
		for i, digit := range m[:len(x)] {
			sum := carry + int(x[i])<<step - int(quotient)*int(digit) + digitBias
			x[i], carry = int32(sum&(1<<digitBits-1)-digitBias), sum>>digitBits
		}
	}
}

func (x *Nat) narrowMontgomeryMul(y, z *Nat, m *Modulus) bool {
	if m.narrow.digits == nil {
		return false
	}
	var space accumulatorSpace
	a := space.accumulator(m)
	a.set(a.split(y.limbs, m.spareBits()))
	a.multiply(a.split(z.limbs, 0))
	a.result(x, m)
	return true
}

// narrowMod takes an x of up to twice the length of m, which Mod would go through bit by bit.
func (out *Nat) narrowMod(x *Nat, m *Modulus) bool {
	if words := len(m.nat.limbs); m.narrow.digits == nil || len(x.limbs) < words || len(x.limbs) > 2*words {
		return false
	}
	var space accumulatorSpace
	var xSpace [2 * preallocDigits]int32
	a := space.accumulator(m)
	digits := sized(xSpace[:], len(a.columns))
	narrow.Split(digits, x.limbs, digitBits, 0, 0)
	for i, digit := range digits {
		a.columns[i] = int64(digit)
	}
	top := len(digits) - 1
	a.columns[top-1] += a.columns[top] << digitBits
	a.reduce()
	a.multiply(m.narrow.ss)
	a.result(out, m)
	return true
}

func (out *Nat) narrowExp(x *Nat, e []byte, m *Modulus) bool {
	if m.narrow.digits == nil || len(e) == 0 {
		return false
	}
	const window = 5
	n := len(m.narrow.digits)
	var space accumulatorSpace
	var tableSpace [preallocDigits/2<<window + narrow.AlignSlack]int32
	a := space.accumulator(m)
	table := narrow.Aligned(sized(tableSpace[:], n<<window+narrow.AlignSlack))
	power := func(i int) []int32 { return table[i*n:][:n] } // of x, times S
	for i := range 1 << window {
		switch {
		case i < 2:
			a.set(a.split([2][]uint{{1}, x.limbs}[i], 0))
			a.multiply(m.narrow.ss)
		case i%2 == 0:
			a.set(power(i / 2))
			a.square()
		default:
			a.multiply(power(1))
		}
		a.get(power(i))
	}

	first := (8*len(e) - 1) / window * window
	for bit := first; bit >= 0; bit -= window {
		i := len(e) - 1 - bit>>3
		pair := uint(e[i])
		if i > 0 {
			pair |= uint(e[i-1]) << 8
		}
		narrow.Lookup(a.spare, table, pair>>(bit&7)&(1<<window-1))
		if bit == first {
			a.set(a.spare)
		} else {
			a.window(window, a.spare)
		}
	}
	a.multiply(a.split([]uint{1}, 0))
	a.result(out, m)
	return true
}

// narrowExpShortVarTime leaves to Nat's own code the exponents that RSA never has.
func (out *Nat) narrowExpShortVarTime(x *Nat, e uint, m *Modulus) bool {
	if m.narrow.digits == nil || e < 3 || e%2 == 0 {
		return false
	}
	var space accumulatorSpace
	var xSpace [preallocDigits]int32
	a := space.accumulator(m)
	xS := sized(xSpace[:], len(m.narrow.digits))
	plain := a.split(x.limbs, 0)
	a.set(plain)
	a.multiply(m.narrow.ss)
	a.get(xS)
	for bit := bits.Len(e) - 2; bit > 0; bit-- {
		if a.square(); e>>bit&1 == 1 {
			a.multiply(xS)
		}
	}
	a.window(1, plain) // which also takes S out
	a.result(out, m)
	return true
}
