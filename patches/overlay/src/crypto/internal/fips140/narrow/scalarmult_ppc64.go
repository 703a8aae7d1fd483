// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

// A scalar is made odd, so that it can be written with odd digits alone, positive
// and negative, of which the first is positive. They are added from the first on.
// Every partial sum is then a power of two times a number between 0 and the order.
// So it is never infinite, and only at the last digit can it be equal or opposite
// to the point that is added.

const (
	pointWindow = 4 // bits in a digit, for any point
	baseWindow  = 6 // and for the generator, which has a table for each digit
)

// A scalar is odd and at most the order.
type scalar struct {
	words    [maxWords + 1]uint
	opposite int32 // all ones if it is the order less the true scalar
}

// recode sets k to the big-endian b, and reports whether b has the length and
// at most the bits of the order.
func (c *Curve) recode(k *scalar, b []byte) bool {
	if len(b) != (c.bits+7)/8 || b[0]>>(c.bits-8*(len(b)-1)) != 0 {
		return false
	}
	words := k.words[:len(c.order)]
	for i := range uint(len(b)) {
		words[i/8] |= uint(b[uint(len(b))-1-i]) << (i % 8 * 8)
	}
	reduce(words, 0, c.order)

	// The order less an even k is ^k + order + 1, which is odd.
	even := words[0]&1 - 1
	for i := range words {
		words[i] ^= even
	}
	addMasked(words, c.order, even)
	words[0] |= 1
	k.opposite = int32(even)
	return true
}

// digit returns the place in a table of the size of digit i, and all ones if
// that digit is negative. Each bit of k but the lowest stands for +1 or -1 one
// place further down, and the first of all for +1.
func (k *scalar) digit(i, window uint, first bool) (index uint, negative int64) {
	at := i*window + 1
	bits := k.words[at/64]>>(at%64) | k.words[at/64+1]<<1<<(63-at%64)
	if !first {
		negative = int64(bits>>(window-1)&1) - 1
	}
	return (bits ^ uint(negative)) & (1<<(window-1) - 1), negative
}

func (c *Curve) digits(window int) int { return (c.bits + window - 1) / window }

func (c *Curve) tableSize(window int) int { return 2 * c.stride << (window - 1) }

// sumDigits sets p to k times a point. Tables holds that point's odd multiples,
// and either nothing else or those for each later digit's place too.
func (c *Curve) sumDigits(p *point, k *scalar, window int, tables []int32) {
	var buf [2*len(element{}) + AlignSlack]int32
	entry := Aligned(buf[:])[:2*c.stride]
	size, first := c.tableSize(window), c.digits(window)-1
	for i := first; i >= 0; i-- {
		table := tables
		if len(tables) > size {
			table = tables[i*size:][:size]
		} else if i < first {
			for range window {
				c.double(p)
			}
		}
		index, negative := k.digit(uint(i), uint(window), i == first)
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
	var k scalar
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
	c.toProjective(out, &p, k.opposite)
	return true
}

// ScalarBaseMult is ScalarMult for the generator.
func (c *Curve) ScalarBaseMult(out Point, b []byte) bool {
	var k scalar
	if !c.recode(&k, b) {
		return false
	}
	c.baseOnce.Do(c.makeBaseTables)
	var p point
	c.sumDigits(&p, &k, baseWindow, c.baseTables)
	c.toProjective(out, &p, k.opposite)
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
		for range baseWindow {
			c.double(&p)
		}
	}
}
