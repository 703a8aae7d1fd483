// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "crypto/internal/fips140deps/byteorder"

// A scalar's digits are added from the highest down. Every partial sum is then a
// power of two times a number between 0 and the order. So it is never infinite,
// and only at the last digit can it be equal or opposite to the point that is added.

const (
	pointWindow = 4 // bits in a digit, for any point
	baseWindow  = 6 // and for the generator, which has a table for each digit
)

// takes reports whether the big-endian b has the length and at most the bits of the order.
func (c *Curve) takes(b []byte) bool {
	return len(b) == (c.bits+7)/8 && b[0]>>(c.bits-8*(len(b)-1)) == 0
}

func (c *Curve) digits(window int) int { return (c.bits + window - 1) / window }

func (c *Curve) tableSize(window int) int { return 2 * c.stride << (window - 1) }

// sumDigits sets p to the big-endian b times a point, or if opposite is all ones to
// the opposite of that. Tables holds the point's odd multiples, and either nothing
// else or those for each higher digit's place too.
func (c *Curve) sumDigits(p *point, b []byte, window int, tables []int32) (opposite int32) {
	var padded [8 * maxWords]byte
	var words [maxWords]uint
	copy(padded[len(padded)-len(b):], b)
	for i := range words {
		words[maxWords-1-i] = uint(byteorder.BEUint64(padded[8*i:]))
	}
	var digitSpace [len(padded) * 8 / pointWindow]Digit
	digits := digitSpace[:c.digits(window)]
	opposite = Recode(digits, words[:len(c.order)], c.order, uint(window))

	var buf [2*len(element{}) + AlignSlack]int32
	entry, size := Aligned(buf[:])[:2*c.stride], c.tableSize(window)
	at := len(tables) - size
	Lookup(entry, tables[at:], digits[len(digits)-1].Index())
	c.unpack(p, entry)
	for i := len(digits) - 2; ; i-- {
		if at > 0 {
			at -= size
		} else {
			c.double(p, window)
		}
		Lookup(entry, tables[at:][:size], digits[i].Index())
		if i == 0 {
			c.addAny(p, &entry[0], digits[0].Negative())
			return opposite
		}
		c.addAffine(p, &entry[0], digits[i].Negative())
	}
}

// ScalarMult sets out, which may be q, to b times q. It does nothing and returns
// false unless the big-endian b has the length and at most the bits of the order.
func (c *Curve) ScalarMult(out, q Point, b []byte) bool {
	if !c.takes(b) {
		return false
	}
	var p point
	var space tableSpace
	opposite := c.sumDigits(&p, b, pointWindow, c.pointTable(&space, q))
	infinite := int32(zeroMask(q[2]))
	for i := range p.z {
		p.z[i] &^= infinite
	}
	c.toProjective(out, &p, opposite)
	return true
}

// ScalarBaseMult is ScalarMult for the generator.
func (c *Curve) ScalarBaseMult(out Point, b []byte) bool {
	if !c.takes(b) {
		return false
	}
	c.baseOnce.Do(func() { c.baseTables = c.makeBaseTables(c.digits(baseWindow)) })
	var p point
	opposite := c.sumDigits(&p, b, baseWindow, c.baseTables)
	c.toProjective(out, &p, opposite)
	return true
}

// A tableSpace keeps a point's table on the stack.
type tableSpace [2*len(element{})<<(pointWindow-1) + AlignSlack]int32

// pointTable returns the odd multiples of q.
func (c *Curve) pointTable(space *tableSpace, q Point) []int32 {
	var p point
	var scratch [1 << (pointWindow - 1)]multiple
	table := Aligned(space[:])[:c.tableSize(pointWindow)]
	c.toJacobian(&p, q)
	c.oddMultiples(table, &p, scratch[:])
	return table
}

// makeBaseTables returns the generator's odd multiples for so many places of digits.
func (c *Curve) makeBaseTables(count int) []int32 {
	size := c.tableSize(baseWindow)
	tables := Aligned(make([]int32, count*size+AlignSlack))
	var p point
	var scratch [1 << (baseWindow - 1)]multiple
	c.toJacobian(&p, c.generator)
	for i := range count {
		c.oddMultiples(tables[i*size:], &p, scratch[:])
		c.double(&p, baseWindow)
	}
	return tables
}
