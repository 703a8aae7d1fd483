// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package field

import "crypto/internal/fips140/narrow"

func useNarrow() bool { return narrow.Edwards }

const hasNarrow = true

//go:noescape
func narrowMul(out, x, y *Element)

//go:noescape
func narrowSquare(out, x *Element)

// narrowSquareN sets v to x squared n times, or returns false.
func (v *Element) narrowSquareN(x *Element, n int) bool {
	for ; n > 0; n-- {
		narrowSquare(v, x)
		x = v
	}
	return x == v
}

var prime = [4]uint{1<<64 - 19, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1}

// narrowInvert sets v to 1/z, or to zero if z is zero, and returns v.
func (v *Element) narrowInvert(z *Element) *Element {
	t := *z
	t.reduce()
	x := [4]uint64{t.l0 | t.l1<<51, t.l1>>13 | t.l2<<38, t.l2>>26 | t.l3<<25, t.l3>>39 | t.l4<<12}
	narrow.Divide(narrow.Words(&x), []uint{1}, narrow.Words(&x), prime[:])
	const mask = maskLow51Bits
	*v = Element{x[0] & mask, (x[0]>>51 | x[1]<<13) & mask, (x[1]>>38 | x[2]<<26) & mask, (x[2]>>25 | x[3]<<39) & mask, x[3] >> 12}
	return v
}
