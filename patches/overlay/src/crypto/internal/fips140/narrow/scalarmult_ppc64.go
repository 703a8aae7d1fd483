// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "crypto/internal/fips140deps/byteorder"

// The digits of a Scalar are added from the first on. Every partial sum is then
// a power of two times a number between 0 and the order. So it is never infinite,
// and only at the last digit can it be equal or opposite to the point that is added.

const (
	pointWindow = 4 // bits in a digit, for any point
	baseWindow  = 6 // and for the generator, which has a table for each digit
)

// recode sets k to the big-endian b, and reports whether b has the length and
// at most the bits of the order.
func (c *Curve) recode(k *Scalar, b []byte) bool {
	if len(b) != (c.bits+7)/8 || b[0]>>(c.bits-8*(len(b)-1)) != 0 {
		return false
	}
	var padded [8 * maxWords]byte
	var words [maxWords]uint
	copy(padded[len(padded)-len(b):], b)
	for i := range words {
		words[maxWords-1-i] = uint(byteorder.BEUint64(padded[8*i:]))
	}
	k.Set(words[:len(c.order)], c.order)
	return true
}

func (c *Curve) digits(window int) int { return (c.bits + window - 1) / window }

func (c *Curve) tableSize(window int) int { return 2 * c.stride << (window - 1) }

// sumDigits sets p to k times a point. Tables holds that point's odd multiples,
// and either nothing else or those for each later digit's place too.
func (c *Curve) sumDigits(p *point, k *Scalar, window int, tables []int32) {
	var buf [2*len(element{}) + AlignSlack]int32
	entry := Aligned(buf[:])[:2*c.stride]
	size, first := c.tableSize(window), c.digits(window)-1
	for i := first; i >= 0; i-- {
		table := tables
		if len(tables) > size {
			table = tables[i*size:][:size]
		} else if i < first {
			c.double(p, window)
		}
		index, negative := k.Digit(uint(i), uint(window), i == first)
		Lookup(entry, table, index)
		switch i {
		case first:
			copy(p.x[:c.limbs], entry)
			copy(p.y[:c.limbs], entry[c.stride:])
			c.split(&p.z, c.r)
		default:
			c.addAffine(p, &entry[0], negative)
		case 0:
			c.addAny(p, &entry[0], negative)
		}
	}
}

// ScalarMult sets out, which may be q, to b times q. It does nothing and returns
// false unless the big-endian b has the length and at most the bits of the order.
func (c *Curve) ScalarMult(out, q Point, b []byte) bool {
	var k Scalar
	if !c.recode(&k, b) {
		return false
	}
	var p point
	var scratch [1 << (pointWindow - 1)]multiple
	var buf [len(scratch)*2*len(element{}) + AlignSlack]int32
	table := Aligned(buf[:])[:c.tableSize(pointWindow)]
	c.toJacobian(&p, q)
	c.oddMultiples(table, &p, scratch[:])
	c.sumDigits(&p, &k, pointWindow, table)
	infinite := int32(zeroMask(q[2]))
	for i := range p.z {
		p.z[i] &^= infinite
	}
	c.toProjective(out, &p, k.Opposite)
	return true
}

// ScalarBaseMult is ScalarMult for the generator.
func (c *Curve) ScalarBaseMult(out Point, b []byte) bool {
	var k Scalar
	if !c.recode(&k, b) {
		return false
	}
	c.baseOnce.Do(c.makeBaseTables)
	var p point
	c.sumDigits(&p, &k, baseWindow, c.baseTables)
	c.toProjective(out, &p, k.Opposite)
	return true
}

func (c *Curve) makeBaseTables() {
	size := c.tableSize(baseWindow)
	c.baseTables = Aligned(make([]int32, c.digits(baseWindow)*size+AlignSlack))
	var p point
	var scratch [1 << (baseWindow - 1)]multiple
	c.toJacobian(&p, c.generator)
	for i := range c.digits(baseWindow) {
		c.oddMultiples(c.baseTables[i*size:], &p, scratch[:])
		c.double(&p, baseWindow)
	}
}
