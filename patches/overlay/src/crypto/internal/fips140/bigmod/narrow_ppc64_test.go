// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package bigmod

import (
	"math/big"
	"math/rand"
	"testing"
)

// patterned returns a number of so many bits whose digits, in the narrow form, are
// at the ends of their range, or zero, or random.
func patterned(r *rand.Rand, bits int, choices string) *big.Int {
	x := new(big.Int)
	for range bits/digitBits + 1 {
		digit := map[byte]int64{'l': -digitBias, 'h': digitBias - 1, 'r': r.Int63n(2 * digitBias)}[choices[r.Intn(len(choices))]]
		x.Lsh(x, digitBits).Add(x, big.NewInt(digit))
	}
	limit := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	if choices == "1" {
		x.SetInt64(-1)
	}
	return x.Mod(x, limit)
}

var patterns = []string{"l", "h", "lh", "0", "1", "r"}

func checkNarrow(t *testing.T, r *rand.Rand, bits int, modulusPattern, pattern string) {
	modulus := patterned(r, bits, modulusPattern)
	modulus.SetBit(modulus, 0, 1).SetBit(modulus, bits-1, 1)
	m, err := NewModulus(modulus.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	words := len(m.nat.limbs)
	if isNarrow := m.narrow.digits != nil; isNarrow != (minNarrowWords <= words && words <= maxNarrowWords) {
		t.Fatalf("%d bits: narrow form is %t", bits, isNarrow)
	}
	toNat := func(x *big.Int) *Nat { return NewNat().resetToBytes(x.Bytes()) }
	check := func(what string, got *Nat, want *big.Int) {
		if new(big.Int).SetBytes(got.Bytes(m)).Cmp(want.Mod(want, modulus)) != 0 {
			t.Fatalf("%s is wrong for %d bits, patterns %q and %q", what, bits, modulusPattern, pattern)
		}
	}
	check("rr", m.rr, new(big.Int).Lsh(big.NewInt(1), uint(2*_W*words)))

	x, y := patterned(r, bits, pattern), patterned(r, bits, pattern)
	xNat, yNat := toNat(x.Mod(x, modulus)).ExpandFor(m), toNat(y.Mod(y, modulus)).ExpandFor(m)
	product := new(big.Int).Mul(x, y)
	check("Mul", NewNat().set(xNat).Mul(yNat, m), new(big.Int).Set(product))
	for _, size := range []int{bits, 2 * _W * words, bits + r.Intn(bits)} {
		long := patterned(r, size, pattern)
		check("Mod", NewNat().Mod(toNat(long), m), long)
	}
	check("ExpShortVarTime", NewNat().ExpShortVarTime(xNat, 7, m), new(big.Int).Exp(x, big.NewInt(7), modulus))
	if bits <= 1100 || !testing.Short() {
		e := make([]byte, 1+r.Intn(5))
		r.Read(e)
		check("Exp", NewNat().Exp(xNat, e, m), new(big.Int).Exp(x, new(big.Int).SetBytes(e), modulus))
	}
	if m.narrow.digits == nil {
		return
	}

	// The routines above multiply by S first, which hides the pattern from the sweeps.
	var space accumulatorSpace
	a, got := space.accumulator(m), NewNat()
	timesS := func(power int, want *big.Int) {
		a.result(got, m)
		value := new(big.Int).SetBytes(got.Bytes(m))
		check("the accumulator", NewNat().ExpandFor(m), value.Lsh(value, uint(power*digitBits*len(a.cells))).Sub(value, want))
	}
	a.set(a.split(xNat.limbs, 0))
	a.multiply(a.split(yNat.limbs, 0))
	timesS(1, product)
	a.set(a.split(xNat.limbs, 0))
	a.square()
	timesS(1, new(big.Int).Mul(x, x))
	a.set(a.split(xNat.limbs, 0))
	a.window(1, a.split(yNat.limbs, 0))
	timesS(2, product.Mul(product, x))
}

func TestPPCNarrowExtremes(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	for _, bits := range []int{1024, 2048, 4096} {
		for i, pattern := range patterns {
			checkNarrow(t, r, bits, patterns[(i+bits/1024)%len(patterns)], pattern)
		}
	}
}

// RSA takes a key of any size, so each number of words is a case, at both of its ends.
func TestPPCNarrowSizes(t *testing.T) {
	r := rand.New(rand.NewSource(2))
	try := func(bits int) {
		checkNarrow(t, r, bits, patterns[r.Intn(len(patterns))], patterns[r.Intn(len(patterns))])
	}
	if testing.Short() {
		for _, bits := range []int{576, 577, 641, 1025, 1536, 1728, 1729, 3456, 3457, 5200} {
			try(bits)
		}
		return
	}
	for bits := 512; bits <= 4096; bits++ {
		try(bits)
	}
	for words := 4096/_W + 1; words <= maxNarrowWords+1; words++ {
		try(_W*(words-1) + 1)
		try(_W * words)
	}
}
