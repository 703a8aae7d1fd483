// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "sync"

// A Curve is one of NIST's. Its generated routines take and give elements whose
// limbs are within ranges that the generator has checked, so that no other code
// does arithmetic on them.
type Curve struct {
	bits, limbs int
	width       uint // of a limb
	stride      int  // digits from x to y in an affine point, and from y to the next point

	prime, order []uint
	generator    Point
	r, rr        []uint // R and R², where R = 2^(limbs*width)
	wideRR       []uint // the same for package fiat's R

	baseOnce, firstOnce sync.Once
	baseTables          []int32
	firstTable          []int32 // is all that a program needs if it only verifies
}

// A Point is X, Y and Z in projective coordinates, each less than the prime. All
// three may have a common factor, such as that of a Montgomery form.
type Point [3][]uint

// An element is a member of a field, times R.
type element [20]int32

// A point is in Jacobian coordinates: it stands for (x/z², y/z³).
type point struct{ x, y, z element }

// Invert sets out to 1/x, or to zero if x is zero. Both are in package fiat's form.
func (c *Curve) Invert(out, x []uint) { Divide(out, c.wideRR, x, c.prime) }

func (c *Curve) split(e *element, x []uint) { Split(e[:c.limbs], x, c.width, 0, 0) }

func (c *Curve) join(x []uint, e *element) []uint {
	x = x[:len(c.prime)]
	Join(x, e[:c.limbs], c.width, c.prime)
	return x
}

func (c *Curve) invert(e *element) {
	var buf [maxWords]uint
	x := c.join(buf[:], e)
	Divide(x, c.rr, x, c.prime)
	c.split(e, x)
}

func (c *Curve) zeroMask(e *element) uint {
	var buf [maxWords]uint
	return zeroMask(c.join(buf[:], e))
}

func (c *Curve) toJacobian(p *point, q Point) {
	c.split(&p.x, q[0])
	c.split(&p.y, q[1])
	c.split(&p.z, q[2])
	c.mul(&p.x, &p.x, &p.z)
	c.mul(&p.y, &p.y, &p.z)
	c.mul(&p.y, &p.y, &p.z)
}

// toProjective sets out to p, or to its opposite if mask is all ones. It spoils p.
func (c *Curve) toProjective(out Point, p *point, mask int32) {
	var zz element
	c.square(&zz, &p.z)
	c.mul(&p.x, &p.x, &p.z)
	c.mul(&p.z, &p.z, &zz)
	negate(p.y[:c.limbs], mask)
	c.join(out[0], &p.x)
	y, z := c.join(out[1], &p.y), c.join(out[2], &p.z)
	infinite := zeroMask(z) // which is (0, 1, 0)
	for i := range y {
		y[i] &^= infinite
	}
	y[0] |= infinite & 1
}

// scale multiplies the x of p by k² and its y by k³.
func (c *Curve) scale(p *point, k *element) {
	var power element
	c.square(&power, k)
	c.mul(&p.x, &p.x, &power)
	c.mul(&power, &power, k)
	c.mul(&p.y, &p.y, &power)
}

// pack copies the x and y of p to the start of affine.
func (c *Curve) pack(affine []int32, p *point) {
	copy(affine, p.x[:c.limbs])
	copy(affine[c.stride:], p.y[:c.limbs])
}

// unpack sets p to the point at the start of affine.
func (c *Curve) unpack(p *point, affine []int32) {
	copy(p.x[:c.limbs], affine)
	copy(p.y[:c.limbs], affine[c.stride:])
	c.split(&p.z, c.r)
}

// addAny is addAffine for a q that may be equal to p, which must be finite.
func (c *Curve) addAny(p *point, q *int32, negate int64) {
	twice := *p
	c.double(&twice, 1)
	c.addAffine(p, q, negate)
	equal := int32(c.zeroMask(&p.x) & c.zeroMask(&p.z))
	for i := range p.x[:c.limbs] {
		p.x[i] ^= (p.x[i] ^ twice.x[i]) & equal
		p.y[i] ^= (p.y[i] ^ twice.y[i]) & equal
		p.z[i] ^= (p.z[i] ^ twice.z[i]) & equal
	}
}

// A multiple is an entry of a table that is being made.
type multiple struct {
	point
	earlier element // the product of the z of those before it
}

// oddMultiples fills table with p, 3p, 5p and so on as affine points, one for
// each entry of scratch. If p is infinite they are all zero.
func (c *Curve) oddMultiples(table []int32, p *point, scratch []multiple) {
	// The addition does not involve the curve's constants, so it works on the image
	// of the curve in which 2p is affine. There each z lacks the z of 2p as a factor.
	twice := *p
	c.double(&twice, 1)
	c.pack(table, &twice)
	scratch[0].point = *p
	c.scale(&scratch[0].point, &twice.z)

	// One inversion serves them all.
	product := p.z
	for i := 1; i < len(scratch); i++ {
		s := &scratch[i]
		s.point, s.earlier = scratch[i-1].point, product
		c.addAffine(&s.point, &table[0], 0)
		c.mul(&product, &product, &s.z)
	}
	c.mul(&product, &product, &twice.z)
	c.invert(&product)
	for i := len(scratch) - 1; i >= 0; i-- {
		s, inverse := &scratch[i], product
		if i > 0 {
			c.mul(&inverse, &product, &s.earlier)
			c.mul(&product, &product, &s.z)
		}
		c.scale(&s.point, &inverse)
		c.pack(table[i*2*c.stride:], &s.point)
	}
}
