// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package edwards25519

import (
	"crypto/internal/fips140/edwards25519/field"
	"crypto/internal/fips140/narrow"
	"crypto/internal/fips140deps/byteorder"
	"sync"
	"unsafe"
)

const hasNarrow = true

// narrowDouble doubles p.
//
//go:noescape
func narrowDouble(p *projP1xP1)

// narrowAdd adds a cached point to p, or subtracts it if negate is all ones. The
// point's YminusX follows yPlusX, and z is the product of its Z and that of p.
//
//go:noescape
func narrowAdd(p *projP1xP1, yPlusX, t2d, z *field.Element, negate int64)

func (p *projP1xP1) setIdentity() {
	p.X.Zero()
	p.Y.One()
	p.Z.One()
	p.T.One()
}

// The generator has a table of its odd multiples for each digit of a scalar.
const (
	baseWindow  = 5
	baseDigits  = (253 + baseWindow - 1) / baseWindow
	baseEntries = 1 << (baseWindow - 1)
	entrySize   = 32 // words for an affineCached, rounded up for narrow.Lookup
	tableSize   = baseEntries * entrySize
)

func entryIn(table []int32) *affineCached {
	return (*affineCached)(unsafe.Pointer(&table[:entrySize][0]))
}

var narrowTables struct {
	once sync.Once
	all  []int32
}

func makeNarrowTables() {
	narrowTables.all = narrow.Aligned(make([]int32, baseDigits*tableSize+narrow.AlignSlack))
	base := NewGeneratorPoint()
	for i := range baseDigits {
		var multiples [baseEntries]Point
		var earlier [baseEntries]field.Element // the product of the z of those before
		var product, inverse field.Element
		twice := new(Point).Add(base, base)
		product.One()
		for j := range multiples {
			if j > 0 {
				base.Add(base, twice)
			}
			multiples[j], earlier[j] = *base, product
			product.Multiply(&product, &base.z)
		}
		base.Add(base, &multiples[0])

		// One inversion serves them all.
		product.Invert(&product)
		for j := baseEntries - 1; j >= 0; j-- {
			inverse.Multiply(&product, &earlier[j])
			product.Multiply(&product, &multiples[j].z)
			cached, entry := new(projCached).FromP3(&multiples[j]), entryIn(narrowTables.all[i*tableSize+j*entrySize:])
			entry.YplusX.Multiply(&cached.YplusX, &inverse)
			entry.YminusX.Multiply(&cached.YminusX, &inverse)
			entry.T2d.Multiply(&cached.T2d, &inverse)
		}
	}
}

// order is that of the generator.
var order = [4]uint{0x5812631a5cf5d3ed, 0x14def9dea2f79cd6, 0, 1 << 60}

// narrowBaseMult does v.ScalarBaseMult, or returns false.
func (v *Point) narrowBaseMult(x *Scalar) bool {
	if !narrow.Edwards {
		return false
	}
	narrowTables.once.Do(makeNarrowTables)
	var words [len(order)]uint
	for i, b := 0, x.Bytes(); i < len(words); i++ {
		words[i] = uint(byteorder.LEUint64(b[8*i:]))
	}
	var digits [baseDigits]narrow.Digit
	opposite := narrow.Recode(digits[:], words[:], order[:], baseWindow)

	var buf [entrySize + narrow.AlignSlack]int32
	selected := narrow.Aligned(buf[:])
	var p projP1xP1
	p.setIdentity()
	for i, digit := range digits {
		narrow.Lookup(selected, narrowTables.all[i*tableSize:][:tableSize], digit.Index())
		q := entryIn(selected)
		narrowAdd(&p, &q.YplusX, &q.T2d, &p.Z, digit.Negative()^int64(opposite))
	}
	v.fromP1xP1(&p)
	return true
}

// narrowDoubleMult does the main loop of v.VarTimeDoubleScalarBaseMult, or returns false.
func (v *Point) narrowDoubleMult(a, b *[256]int8, aTable *nafLookupTable5, bTable *nafLookupTable8) bool {
	if !narrow.Edwards {
		return false
	}
	var p projP1xP1
	var z field.Element
	p.setIdentity()
	started := false
	for i := len(a) - 1; i >= 0; i-- {
		if started {
			narrowDouble(&p)
		}
		if digit := int64(a[i]); digit != 0 {
			q := &aTable.points[max(digit, -digit)/2]
			narrowAdd(&p, &q.YplusX, &q.T2d, z.Multiply(&p.Z, &q.Z), digit>>63)
			started = true
		}
		if digit := int64(b[i]); digit != 0 {
			q := &bTable.points[max(digit, -digit)/2]
			narrowAdd(&p, &q.YplusX, &q.T2d, &p.Z, digit>>63)
			started = true
		}
	}
	v.fromP1xP1(&p)
	return true
}
