// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import (
	"fmt"
	"math/big"
	"math/rand"
	"slices"
	"testing"
)

// A plain is an affine point. The point at infinity is nil.
type plain struct{ x, y *big.Int }

func (p plain) String() string { return fmt.Sprintf("(%x, %x)", p.x, p.y) }

func (p *plain) equal(q *plain) bool {
	return p == q || p != nil && q != nil && p.x.Cmp(q.x) == 0 && p.y.Cmp(q.y) == 0
}

// A plainField does the textbook's arithmetic.
type plainField struct{ p *big.Int }

func (f plainField) mul(factors ...*big.Int) *big.Int {
	z := big.NewInt(1)
	for _, x := range factors {
		z.Mul(z, x).Mod(z, f.p)
	}
	return z
}

func (f plainField) sub(x, y *big.Int) *big.Int { return f.mul(new(big.Int).Sub(x, y)) }

func (f plainField) inverse(x *big.Int) *big.Int { return new(big.Int).ModInverse(x, f.p) }

func (f plainField) opposite(p *plain) *plain { return &plain{p.x, f.sub(f.p, p.y)} }

func (f plainField) add(p, q *plain) *plain {
	switch {
	case p == nil:
		return q
	case q == nil:
		return p
	case p.equal(f.opposite(q)):
		return nil
	}
	rise, run := f.sub(q.y, p.y), f.sub(q.x, p.x)
	if p.equal(q) {
		rise, run = f.mul(big.NewInt(3), plus(f.mul(p.x, p.x), -1)), f.mul(big.NewInt(2), p.y)
	}
	slope := f.mul(rise, f.inverse(run))
	x := f.sub(f.sub(f.mul(slope, slope), p.x), q.x)
	return &plain{x, f.sub(f.mul(slope, f.sub(p.x, x)), p.y)}
}

func (f plainField) times(k *big.Int, p *plain) (sum *plain) {
	for i := k.BitLen() - 1; i >= 0; i-- {
		if sum = f.add(sum, sum); k.Bit(i) == 1 {
			sum = f.add(sum, p)
		}
	}
	return sum
}

// projective returns p with a random Z.
func (f plainField) projective(r *rand.Rand, p *plain) Point {
	z, words := plus(new(big.Int).Rand(r, plus(f.p, -1)), 1), len(f.p.Bits())
	if p == nil {
		return Point{make([]uint, words), toWords(z, words), make([]uint, words)}
	}
	return Point{toWords(f.mul(p.x, z), words), toWords(f.mul(p.y, z), words), toWords(z, words)}
}

func (f plainField) affine(p Point) *plain {
	z := f.inverse(fromWords(p[2]))
	if z == nil {
		return nil
	}
	return &plain{f.mul(fromWords(p[0]), z), f.mul(fromWords(p[1]), z)}
}

// limbRange is what the generator promises of limb i, and takes for granted.
func (c *Curve) limbRange(i int) (lo, hi int32) {
	if i < c.limbs-1 {
		return -1 << (c.width - 4), 1<<c.width + 1<<(c.width-4)
	}
	hi = 7 << (c.bits - i*int(c.width) - 2)
	return -hi, hi
}

// extreme returns an element with most of its limbs at an end of their range, often the same one.
func (c *Curve) extreme(r *rand.Rand) (e element) {
	choices := []string{"l", "h", "lh", "lhzr"}[r.Intn(4)]
	for i := range c.limbs {
		lo, hi := c.limbRange(i)
		e[i] = map[byte]int32{'l': lo, 'h': hi, 'r': lo + r.Int31n(hi-lo)}[choices[r.Intn(len(choices))]]
	}
	return e
}

func TestPPCExtremeLimbs(t *testing.T) {
	r := rand.New(rand.NewSource(4))
	for _, c := range curves {
		f := plainField{fromWords(c.prime)}
		overR := f.inverse(fromWords(c.r))
		value := func(e *element) *big.Int {
			for i, limb := range e[:c.limbs] {
				if lo, hi := c.limbRange(i); limb < lo || limb > hi {
					t.Fatalf("P-%d: limb %d of %x is out of range", c.bits, i, e)
				}
			}
			return f.mul(fromDigits(e[:c.limbs], c.width), overR)
		}
		affine := func(p *point) *plain {
			z := f.inverse(value(&p.z))
			if z == nil {
				return nil
			}
			return &plain{f.mul(value(&p.x), z, z), f.mul(value(&p.y), z, z, z)}
		}
		for range rounds(30) {
			// Every point is on a curve y² = x³ - 3x + b, and the formulas do not use b.
			p, q := point{c.extreme(r), c.extreme(r), c.extreme(r)}, point{x: c.extreme(r), y: c.extreme(r)}
			product, square, twice, sum := p.x, p.x, p, p
			c.mul(&product, &product, &p.y)
			c.square(&square, &square)
			c.double(&twice, 1)
			var packed [2 * len(element{})]int32
			c.pack(packed[:], &q)
			mask, addend := -r.Int63n(2), &plain{value(&q.x), value(&q.y)}
			if c.addAffine(&sum, &packed[0], mask); mask != 0 {
				addend = f.opposite(addend)
			}
			start := affine(&p)
			for name, right := range map[string]bool{
				"mul":       value(&product).Cmp(f.mul(value(&p.x), value(&p.y))) == 0,
				"square":    value(&square).Cmp(f.mul(value(&p.x), value(&p.x))) == 0,
				"double":    affine(&twice).equal(f.add(start, start)),
				"addAffine": affine(&sum).equal(f.add(start, addend)),
			} {
				if !right {
					t.Fatalf("P-%d: %s is wrong for %x and %x, mask %d", c.bits, name, p, q, mask)
				}
			}
		}
	}
}

// lastAddsEqualPoints reports whether the last digit of k is all that the others add up to.
func (c *Curve) lastAddsEqualPoints(k *big.Int, window uint) bool {
	digits, sum := make([]Digit, c.digits(int(window))), new(big.Int)
	Recode(digits, toWords(k, len(c.order)), c.order, window)
	value := func(d Digit) int { return int(2*d.Index()+1) * int(d.Negative()|1) }
	for _, d := range slices.Backward(digits[1:]) {
		sum.Lsh(plus(sum, value(d)), window)
	}
	return plus(sum, -value(digits[0])).Cmp(fromWords(c.order)) == 0
}

func TestPPCScalarMult(t *testing.T) {
	r := rand.New(rand.NewSource(5))
	equalCases := map[uint]int{}
	for _, c := range curves {
		f, n := plainField{fromWords(c.prime)}, fromWords(c.order)
		generator := &plain{fromWords(c.generator[0]), fromWords(c.generator[1])}
		// try multiplies p, or the generator with its tables if base is set.
		try := func(k *big.Int, p *plain, base bool, want *plain) {
			t.Helper()
			out, b := f.projective(r, p), k.FillBytes(make([]byte, (c.bits+7)/8))
			if base && !c.ScalarBaseMult(out, b) || !base && !c.ScalarMult(out, out, b) {
				t.Fatalf("P-%d: scalar %x is refused", c.bits, k)
			}
			if got := f.affine(out); !got.equal(want) || got == nil && (zeroMask(out[0]) == 0 || zeroMask(out[1]) != 0) {
				t.Fatalf("P-%d: %x times %v (base %t) = %x, want %v", c.bits, k, p, base, out, want)
			}
		}

		// Near zero and the order, the last addition meets an equal or an opposite point.
		var multiple *plain
		for i := range 2 << baseWindow {
			k := big.NewInt(int64(i))
			for window, base := range map[uint]bool{pointWindow: false, baseWindow: true} {
				equal := c.lastAddsEqualPoints(k, window)
				if equal {
					equalCases[window]++
				}
				if equal || i == 0 || !testing.Short() {
					try(k, generator, base, multiple)
					try(plus(n, i), generator, base, multiple)
				}
				if i > 0 && (equal || !testing.Short()) {
					try(plus(n, -i), generator, base, f.opposite(multiple))
				}
			}
			multiple = f.add(multiple, generator)
		}
		try(big.NewInt(5), nil, false, nil)

		scalars := []*big.Int{new(big.Int).Rand(r, n)}
		if !testing.Short() {
			scalars = append(scalars, plus(new(big.Int).Lsh(big.NewInt(1), uint(c.bits)), -1))
			for range 20 {
				scalars = append(scalars, residue(r, n))
			}
		}
		for _, k := range scalars {
			want := f.times(k, generator)
			try(k, nil, true, want)
			if k.Sign() != 0 {
				try(new(big.Int).ModInverse(k, n), want, false, generator)
			}
		}
	}
	if equalCases[pointWindow] == 0 || equalCases[baseWindow] == 0 {
		t.Errorf("no scalar made the last addition a doubling: %v", equalCases)
	}
}

func TestPPCSparse(t *testing.T) {
	r := rand.New(rand.NewSource(6))
	for range rounds(50) {
		words, window := 1+r.Intn(maxWords), uint(pointWindow+r.Intn(baseWindow-pointWindow+1))
		x, sum := residue(r, new(big.Int).Lsh(big.NewInt(1), uint(64*words))), new(big.Int)
		var s sparse
		s.set(toWords(x, words), window)
		for _, digit := range slices.Backward(s[:]) {
			if sum = plus(sum.Lsh(sum, 1), int(digit)); sum.Sign() < 0 || digit != 0 && (digit%2 == 0 || max(digit, -digit)>>window != 0) {
				t.Fatalf("%x has the digit %d", x, digit)
			}
		}
		if sum.Cmp(x) != 0 {
			t.Fatalf("the digits of %x add up to %x", x, sum)
		}
	}
}

func TestPPCVarTimeDoubleMult(t *testing.T) {
	r := rand.New(rand.NewSource(7))
	for _, c := range curves {
		f, n := plainField{fromWords(c.prime)}, fromWords(c.order)
		g := &plain{fromWords(c.generator[0]), fromWords(c.generator[1])}
		try := func(a, b *big.Int, q, want *plain, decides bool) {
			t.Helper()
			p := f.projective(r, q)
			decided := c.VarTimeDoubleMult(p, toWords(a, len(c.order)), toWords(b, len(c.order)))
			if decided != decides || decided && !f.affine(p).equal(want) || !decided && !f.affine(p).equal(q) {
				t.Fatalf("P-%d: %x G + %x %v = %v, %t; want %v, %t", c.bits, a, b, q, f.affine(p), decided, want, decides)
			}
		}
		zero, one, two, four := big.NewInt(0), big.NewInt(1), big.NewInt(2), big.NewInt(4)
		try(zero, zero, g, nil, false)
		try(one, one, nil, nil, false)
		try(one, one, g, nil, false)
		try(four, four, f.opposite(g), nil, false)
		try(big.NewInt(1<<20+1), big.NewInt(1<<19), f.opposite(f.add(g, g)), nil, false) // infinite halfway
		try(zero, two, g, f.add(g, g), true)
		try(four, zero, g, f.times(four, g), true)
		for range rounds(1) {
			// Small multiples keep the reference quick. They are large enough not to meet a table's.
			b, log, sum := new(big.Int).Rand(r, n), big.NewInt(1<<30+r.Int63n(1<<30)), big.NewInt(1<<30+r.Int63n(1<<30))
			a := new(big.Int).Sub(sum, new(big.Int).Mul(b, log))
			try(a.Mod(a, n), b, f.times(log, g), f.times(sum, g), true)
		}
	}
}
