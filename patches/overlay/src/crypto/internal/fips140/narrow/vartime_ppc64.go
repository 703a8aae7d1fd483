// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

// A sparse is a scalar with a place for each bit, the lowest first. Most hold
// zero, and the others an odd number, positive or negative.
type sparse [64*maxWords + 1]int8

// set writes x with digits under 2^window in size, and window zeros above each.
func (s *sparse) set(x []uint, window uint) {
	var words [maxWords + 2]uint
	copy(words[:], x)
	for at, carry := uint(0), uint(0); at <= 64*uint(len(x)); at++ {
		if words[at/64]>>(at%64)&1 == carry {
			continue
		}
		bits := bitsAt(words[:], at)&(2<<window-1) + carry
		carry = bits >> window
		s[at] = int8(bits - carry<<(window+1))
		at += window
	}
}

// VarTimeDoubleMult sets q to a times the generator plus b times q, and returns
// true. Both scalars are as long as the order. It is for verifying signatures,
// and leaks all its inputs.
//
// If the sum is infinite, or an addition meets an equal or an opposite point, z
// becomes zero and stays so. It then leaves q alone and returns false.
func (c *Curve) VarTimeDoubleMult(q Point, a, b []uint) bool {
	if zeroMask(q[2]) != 0 {
		return false
	}
	c.firstOnce.Do(func() { c.firstTable = c.makeBaseTables(1) })
	var space tableSpace
	tables := [2][]int32{c.firstTable, c.pointTable(&space, q)}
	var scalars [2]sparse
	scalars[0].set(a, baseWindow)
	scalars[1].set(b, pointWindow)

	var p point
	last := -1 // the place of the latest digit
	for at := 64 * len(c.order); at >= 0; at-- {
		if scalars[0][at]|scalars[1][at] == 0 {
			continue
		}
		for i, table := range tables {
			digit := int(scalars[i][at])
			if digit == 0 {
				continue
			}
			entry := table[max(digit, -digit)/2*2*c.stride:]
			if last < 0 {
				c.unpack(&p, entry) // the highest digit is positive
			} else {
				if last > at {
					c.double(&p, last-at)
				}
				c.addAffine(&p, &entry[0], int64(digit>>63))
			}
			last = at
		}
	}
	if last > 0 {
		c.double(&p, last)
	}
	if c.zeroMask(&p.z) != 0 {
		return false
	}
	c.toProjective(q, &p, 0)
	return true
}
