// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package edwards25519

import (
	"crypto/internal/fips140/edwards25519/field"
	"crypto/internal/fips140/narrow"
	"math/big"
	"math/rand"
	"slices"
	"testing"
	"unsafe"
)

// upstreams runs f on upstream's code.
func upstreams(f func()) {
	narrow.Edwards = false
	defer func() { narrow.Edwards = true }()
	f()
}

// extremes fills elements with limbs that are mostly at an end of the range that package field allows.
func extremes(r *rand.Rand, elements ...*field.Element) {
	for _, e := range elements {
		choices := []uint64{1<<52 - 1, 0, 1<<26 - 1, 1<<52 - 1<<26, r.Uint64() >> 12}[:1+r.Intn(5)]
		for i := range 5 {
			(*[5]uint64)(unsafe.Pointer(e))[i] = choices[r.Intn(len(choices))]
		}
	}
}

func TestPPCFieldExtremes(t *testing.T) {
	prime := new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))
	value := func(e *field.Element) *big.Int {
		x := new(big.Int)
		for _, limb := range slices.Backward((*[5]uint64)(unsafe.Pointer(e))[:]) {
			if limb>>52 != 0 {
				t.Fatalf("%x has too large a limb", *e)
			}
			x.Lsh(x, 51).Add(x, new(big.Int).SetUint64(limb))
		}
		return x.Mod(x, prime)
	}
	r := rand.New(rand.NewSource(1))
	for range 200 {
		var x, y field.Element
		extremes(r, &x, &y)
		product, square, inverse := x, x, x
		wantInverse := new(big.Int)
		wantInverse.ModInverse(value(&x), prime)
		for got, want := range map[*field.Element]*big.Int{
			product.Multiply(&product, &y): new(big.Int).Mul(value(&x), value(&y)),
			square.Square(&square):         new(big.Int).Mul(value(&x), value(&x)),
			inverse.Invert(&inverse):       wantInverse,
		} {
			if value(got).Cmp(want.Mod(want, prime)) != 0 {
				t.Fatalf("from %x and %x: got %x, want %x", x, y, *got, want)
			}
		}
	}
}

func TestPPCFormulaExtremes(t *testing.T) {
	r := rand.New(rand.NewSource(2))
	for i := range 200 {
		var p, twice, sum projP1xP1
		var q affineCached
		extremes(r, &p.X, &p.Y, &p.Z, &p.T, &q.YplusX, &q.YminusX, &q.T2d)
		upstreams(func() {
			twice.Double(new(projP2).FromP1xP1(&p))
			if point := new(Point).fromP1xP1(&p); i%2 == 0 {
				sum.AddAffine(point, &q)
			} else {
				sum.SubAffine(point, &q)
			}
		})
		gotTwice, gotSum := p, p
		narrowDouble(&gotTwice)
		narrowAdd(&gotSum, &q.YplusX, &q.T2d, &gotSum.Z, -int64(i%2))
		for got, want := range map[*projP1xP1]*projP1xP1{&gotTwice: &twice, &gotSum: &sum} {
			if got.X.Equal(&want.X)&got.Y.Equal(&want.Y)&got.Z.Equal(&want.Z)&got.T.Equal(&want.T) != 1 {
				t.Fatalf("from %x and %x: got %x, want %x", p, q, *got, *want)
			}
		}
	}
}

func TestPPCScalarMults(t *testing.T) {
	r := rand.New(rand.NewSource(3))
	scalars := []*Scalar{NewScalar(), scOne, scMinusOne, NewScalar().Add(scOne, scOne)}
	for range 4 {
		var wide [64]byte
		r.Read(wide[:])
		k, _ := NewScalar().SetUniformBytes(wide[:])
		scalars = append(scalars, k)
	}
	orderFour, _ := new(Point).SetBytes(make([]byte, 32))
	points := []*Point{NewIdentityPoint(), NewGeneratorPoint(), new(Point).Negate(NewGeneratorPoint()), orderFour}
	for i, a := range scalars {
		b, point := scalars[r.Intn(i+1)], points[i%len(points)]
		var base, both Point
		upstreams(func() {
			base.ScalarMult(a, NewGeneratorPoint())
			both.ScalarMult(b, point).Add(&both, &base)
		})
		gotBase, gotBoth := new(Point).ScalarBaseMult(a), new(Point).VarTimeDoubleScalarBaseMult(b, point, a)
		checkOnCurve(t, gotBase, gotBoth)
		if gotBase.Equal(&base)&gotBoth.Equal(&both) != 1 {
			t.Errorf("wrong for %x, %x and %x", a.Bytes(), b.Bytes(), point.Bytes())
		}
	}
}
