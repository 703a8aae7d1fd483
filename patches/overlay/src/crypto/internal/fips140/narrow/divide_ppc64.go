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
	// A batch of steps depends only on the lowest digits of f and g.
	batch     = 30
	batchMask = 1<<batch - 1

	maxWords = 9 // in a modulus
)

// A place holds one digit of each number. All but the top ones are positive.
type place struct{ f, g, d, e, m int32 }

// Divide sets out to numerator/x modulo m, or to zero if x is zero. The modulus
// is a public, odd prime of up to 521 bits, and the other two are less than it.
func Divide(out, numerator, x, m []uint) {
	size := 64*(len(m)-1) + bits.Len(m[len(m)-1])
	n := size/batch + 1
	var modulus, g, e element
	Split(modulus[:n], m, batch, 0, 0)
	Split(g[:n], x, batch, 0, 0)
	Split(e[:n], numerator, batch, 0, 0)
	var space [len(modulus)]place
	places := space[:n]
	for i := range places {
		places[i] = place{f: modulus[i], g: g[i], e: e[i], m: modulus[i]}
	}
	inverse := modulus[0] // of m, to 3 bits, and to twice as many after each round
	for range 4 {
		inverse *= 2 - modulus[0]*inverse
	}

	// That so many steps suffice is a published bound. The result does not rest on it.
	steps := (45907*size + 26313) / 19929
	for zeta := -1; steps > 0 || !finished(places); steps -= batch {
		var first, second transition
		f, g := places[0].f, places[0].g
		zeta, first = halfBatch(zeta, f, g)
		zeta, second = halfBatch(zeta, (first.u*f+first.v*g)>>(batch/2), (first.q*f+first.r*g)>>(batch/2))
		second.after(first).apply(places, inverse)
	}

	d := e[:n]
	for i := range d {
		d[i] = places[i].d
	}
	negate(d, places[n-1].f>>31)
	Join(out, d, batch, m)
}

func finished(places []place) bool {
	var g int32
	for i := range places {
		g |= places[i].g
	}
	return g == 0
}

// A transition over k steps takes (f, g) to (u*f + v*g, q*f + r*g) / 2^k.
// Neither |u| + |v| nor |q| + |r| is over 2^k.
type transition struct{ u, v, q, r int32 }

func (t transition) after(s transition) transition {
	return transition{t.u*s.u + t.v*s.q, t.u*s.v + t.v*s.r, t.q*s.u + t.r*s.q, t.q*s.v + t.r*s.r}
}

// halfBatch does half a batch of steps. Zeta is -delta - 1/2.
func halfBatch(zeta int, f, g int32) (int, transition) {
	// A step treats the two entries of a row as it does f or g, so one word holds
	// all three. The entries start at 2^steps, which keeps each halving exact.
	const steps, left, right = batch / 2, 20, 40
	x := int(f&(1<<steps-1)) + 1<<(steps+left)
	y := int(g&(1<<steps-1)) + 1<<(steps+right)
	for range steps / 5 {
		zeta, x, y = step(step(step(step(step(zeta, x, y)))))
	}
	row := func(x int) (int32, int32) {
		x = (x + 1<<(left-1)) >> left
		return int32(x) << 12 >> 12, int32((x + 1<<(right-left-1)) >> (right - left))
	}
	var t transition
	t.u, t.v = row(x)
	t.q, t.r = row(y)
	return zeta, t
}

// step exchanges f and g, and subtracts instead of adding, if delta is positive and g is odd.
func step(zeta, f, g int) (int, int, int) {
	positive, odd := zeta>>63, -(g & 1)
	swap := positive & odd
	g += (f ^ positive - positive) & odd
	return zeta ^ swap - 1, f + g&swap, g >> 1
}

func product(x, y int32) int { return int(x) * int(y) }

// apply applies a whole batch to f and g, and modulo m to d and e. Those two stay
// between -2m and m, because each that is negative first gains m. No sum is over 2^62.
func (t transition) apply(places []place, inverse int32) {
	low, top := &places[0], &places[len(places)-1]
	f := product(t.u, low.f) + product(t.v, low.g)
	g := product(t.q, low.f) + product(t.r, low.g)
	d := product(t.u, low.d) + product(t.v, low.e)
	e := product(t.q, low.d) + product(t.r, low.e)

	// These multiples of m also make the sums divisible.
	negativeD, negativeE := top.d>>31, top.e>>31
	forD, forE := t.u&negativeD+t.v&negativeE, t.q&negativeD+t.r&negativeE
	forD -= (inverse*int32(d) + forD) & batchMask
	forE -= (inverse*int32(e) + forE) & batchMask
	d += product(forD, low.m)
	e += product(forE, low.m)
	for i := 1; i < len(places); i++ {
		p := &places[i]
		f = f>>batch + product(t.u, p.f) + product(t.v, p.g)
		g = g>>batch + product(t.q, p.f) + product(t.r, p.g)
		d = d>>batch + product(t.u, p.d) + product(t.v, p.e) + product(forD, p.m)
		e = e>>batch + product(t.q, p.d) + product(t.r, p.e) + product(forE, p.m)
		low.f, low.g, low.d, low.e = int32(f&batchMask), int32(g&batchMask), int32(d&batchMask), int32(e&batchMask)
		low = p
	}
	top.f, top.g, top.d, top.e = int32(f>>batch), int32(g>>batch), int32(d>>batch), int32(e>>batch)
}
