// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "math/bits"

const (
	batch    = 30 // steps that divideBatch does, and bits in a digit
	maxWords = 9  // in a modulus
)

// A place holds one digit of each number in Bernstein and Yang's division. Only
// the top digits can be negative.
type place struct{ f, g, d, e, m int32 }

// divideBatch does a batch of steps on the places from low to top, which is
// another. Inverse is 1/m to batch bits. Zeta is -delta - 1/2.
//
//go:noescape
func divideBatch(low, top *place, inverse, zeta int) (next int)

// Divide sets out to numerator/x modulo m, or to zero if x is zero. The modulus
// is a public, odd prime of up to 521 bits, and the other two are less than it.
func Divide(out, numerator, x, m []uint) {
	size := 64*(len(m)-1) + bits.Len(m[len(m)-1])
	n := max(size/batch+1, 2)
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
		zeta = divideBatch(&places[0], &places[n-1], int(inverse), zeta)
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
