// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import (
	"math/big"
	"math/rand"
	"slices"
	"testing"
)

var curves = []*Curve{P224, P256, P384, P521}

// rounds is how often to try something that takes a fraction of a millisecond.
func rounds(short int) int {
	if testing.Short() {
		return short
	}
	return 100 * short
}

func fromWords(x []uint) *big.Int {
	words := make([]big.Word, len(x))
	for i, word := range x {
		words[i] = big.Word(word)
	}
	return new(big.Int).SetBits(words)
}

func toWords(x *big.Int, n int) []uint {
	words := make([]uint, n)
	for i, word := range x.Bits() {
		words[i] = uint(word)
	}
	return words
}

func fromDigits(digits []int32, width uint) *big.Int {
	x := new(big.Int)
	for _, digit := range slices.Backward(digits) {
		x.Lsh(x, width).Add(x, big.NewInt(int64(digit)))
	}
	return x
}

func plus(x *big.Int, k int) *big.Int { return new(big.Int).Add(x, big.NewInt(int64(k))) }

// residue returns a number under m, often with long runs of equal bits or near an end.
func residue(r *rand.Rand, m *big.Int) *big.Int {
	x := new(big.Int)
	switch r.Intn(3) {
	case 0:
		x.Rand(r, m)
	case 1:
		x.SetInt64(r.Int63n(7) - 3)
	default:
		for range 1 + r.Intn(4) {
			x.Xor(x, plus(new(big.Int).Lsh(big.NewInt(1), uint(r.Intn(m.BitLen()+1))), -1))
		}
	}
	return x.Mod(x, m)
}

func TestPPCSplitAndJoin(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	for range rounds(200) {
		prime := curves[r.Intn(len(curves))].prime
		m := fromWords(prime)
		x, width, shift := residue(r, m), uint(28+r.Intn(3)), uint(r.Intn(200))
		bias := r.Intn(2) << (width - 1)
		digits := make([]int32, (m.BitLen()+int(shift+width)-1)/int(width))
		Split(digits, toWords(x, len(prime)), width, shift, bias)
		outside := func(digit int32) bool { return uint(int(digit)+bias)>>width != 0 }
		if fromDigits(digits, width).Cmp(new(big.Int).Lsh(x, shift)) != 0 || slices.ContainsFunc(digits[:len(digits)-1], outside) {
			t.Fatalf("Split(%x, %d, %d, %d) = %x", x, width, shift, bias, digits)
		}

		// Join gets x, x+m and their opposites.
		x.Add(x, new(big.Int).Mul(m, big.NewInt(r.Int63n(2))))
		digits = make([]int32, m.BitLen()/int(width)+1)
		Split(digits, toWords(x, len(prime)+1), width, 0, bias)
		if r.Intn(2) == 0 {
			negate(digits, -1)
			x.Neg(x)
		}
		got := make([]uint, len(prime))
		if Join(got, digits, width, prime); fromWords(got).Cmp(x.Mod(x, m)) != 0 {
			t.Fatalf("Join(%x, %d) = %x, want %x", digits, width, got, x)
		}
	}
}

func TestPPCDivide(t *testing.T) {
	r := rand.New(rand.NewSource(2))
	moduli := [][]uint{{3}, {1<<61 - 1}, {1<<64 - 19, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1}}
	for _, c := range curves {
		moduli = append(moduli, c.prime, c.order)
	}
	for _, words := range moduli {
		m := fromWords(words)
		for i := range rounds(20) {
			numerator, x, want := residue(r, m), residue(r, m), new(big.Int)
			if i == 0 {
				x.SetInt64(0)
			}
			if x.Sign() != 0 {
				want.ModInverse(x, m).Mul(want, numerator).Mod(want, m)
			}
			got := toWords(x, len(words))
			if Divide(got, toWords(numerator, len(words)), got, words); fromWords(got).Cmp(want) != 0 {
				t.Fatalf("%x / %x mod %x = %x, want %x", numerator, x, m, got, want)
			}
		}
	}
}

func TestPPCLookup(t *testing.T) {
	r := rand.New(rand.NewSource(3))
	for _, count := range []int{8, 16, 32} {
		for _, size := range []int{4, 20, 36} {
			skip := r.Intn(4)
			table := Aligned(make([]int32, skip+count*size+AlignSlack)[skip:])
			for i := range table {
				table[i] = int32(r.Uint32())
			}
			buf := Aligned(make([]int32, size+1+AlignSlack))
			for i := range count {
				if Lookup(buf[:size], table, uint(i)); !slices.Equal(buf[:size], table[i*size:][:size]) || buf[size] != 0 {
					t.Fatalf("entry %d of %d, of size %d: got %x", i, count, size, buf)
				}
			}
		}
	}
}
