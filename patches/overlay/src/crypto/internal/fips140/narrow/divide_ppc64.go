// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "math/bits"

// This is the division of Bernstein and Yang, "Fast constant-time gcd computation
// and modular inversion" (2019), in the variant where delta starts at one half.
// A step halves g, after adding or subtracting f if g is odd, until g is zero and
// f is 1 or -1. The same steps on d and e, modulo m, keep d/f and e/g at the quotient.

const (
	// A batch of steps depends only on the low digits of f and g.
	batch     = 29
	batchMask = 1<<batch - 1

	maxWords = 9 // in a modulus
)

// Divide sets out to numerator/x modulo m, or to zero if x is zero. The modulus
// is a public, odd prime of up to 521 bits, and the other two are less than it.
func Divide(out, numerator, x, m []uint) {
	size := 64*(len(m)-1) + bits.Len(m[len(m)-1])
	n := size/batch + 1
	var space [5]element
	f, g, d, e, modulus := space[0][:n], space[1][:n], space[2][:n], space[3][:n], space[4][:n]
	Split(modulus, m, batch, 0, 0)
	copy(f, modulus)
	Split(g, x, batch, 0, 0)
	Split(e, numerator, batch, 0, 0)
	inverse := modulus[0] // of m, to 3 bits, and to twice as many after each round
	for range 4 {
		inverse *= 2 - modulus[0]*inverse
	}

	// That so many steps suffice is a published bound. The result does not rest on it.
	steps := (45907*size + 26313) / 19929
	for zeta := -1; steps > 0 || !isZero(g); steps -= batch {
		var t transition
		zeta, t = stepBatch(zeta, int(f[0]), int(g[0]))
		t.apply(f, g)
		t.applyModulo(d, e, modulus, inverse)
	}
	negate(d, f[n-1]>>31)
	Join(out, d, batch, m)
}

func isZero(digits []int32) bool {
	var all int32
	for _, digit := range digits {
		all |= digit
	}
	return all == 0
}

// A transition takes (f, g) to (u*f + v*g, q*f + r*g) / 2^batch. Neither
// |u| + |v| nor |q| + |r| is over 2^batch, so no sum below is over 2^60.
type transition struct{ u, v, q, r int32 }

// stepBatch does a batch of steps. Zeta is -delta - 1/2.
func stepBatch(zeta, f, g int) (int, transition) {
	uv, qr := 1, 1<<32 // two numbers in each, since both get the same treatment
	for range batch {
		positive, odd := zeta>>63, -(g & 1)
		g += (f ^ positive - positive) & odd
		qr += (uv ^ positive - positive) & odd
		swap := positive & odd
		f += g & swap
		uv = (uv + qr&swap) << 1
		g >>= 1
		zeta = zeta ^ swap - 1
	}
	return zeta, transition{int32(uv), int32((uv + 1<<31) >> 32), int32(qr), int32((qr + 1<<31) >> 32)}
}

func product(x, y int32) int { return int(x) * int(y) }

func (t transition) apply(f, g []int32) {
	g = g[:len(f)]
	a := (product(t.u, f[0]) + product(t.v, g[0])) >> batch
	b := (product(t.q, f[0]) + product(t.r, g[0])) >> batch
	for i := 1; i < len(f); i++ {
		a += product(t.u, f[i]) + product(t.v, g[i])
		b += product(t.q, f[i]) + product(t.r, g[i])
		f[i-1], g[i-1] = int32(a&batchMask), int32(b&batchMask)
		a, b = a>>batch, b>>batch
	}
	f[len(f)-1], g[len(f)-1] = int32(a), int32(b)
}

// applyModulo is apply modulo m, for d and e between -2m and m. They stay so,
// because each that is negative first gains m.
func (t transition) applyModulo(d, e, m []int32, inverse int32) {
	d, e = d[:len(m)], e[:len(m)]
	negativeD, negativeE := d[len(m)-1]>>31, e[len(m)-1]>>31
	a := product(t.u, d[0]) + product(t.v, e[0])
	b := product(t.q, d[0]) + product(t.r, e[0])

	// These multiples of m also make the sums divisible.
	forA, forB := t.u&negativeD+t.v&negativeE, t.q&negativeD+t.r&negativeE
	forA -= (inverse*int32(a) + forA) & batchMask
	forB -= (inverse*int32(b) + forB) & batchMask
	a, b = (a+product(forA, m[0]))>>batch, (b+product(forB, m[0]))>>batch
	for i := 1; i < len(m); i++ {
		a += product(t.u, d[i]) + product(t.v, e[i]) + product(forA, m[i])
		b += product(t.q, d[i]) + product(t.r, e[i]) + product(forB, m[i])
		d[i-1], e[i-1] = int32(a&batchMask), int32(b&batchMask)
		a, b = a>>batch, b>>batch
	}
	d[len(m)-1], e[len(m)-1] = int32(a), int32(b)
}
