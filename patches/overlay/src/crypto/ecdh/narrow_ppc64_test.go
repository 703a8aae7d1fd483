// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package ecdh

import (
	"bytes"
	"crypto/internal/fips140/edwards25519/field"
	"math/big"
	"math/rand"
	"slices"
	"testing"
	"unsafe"
)

func TestPPCLadderExtremes(t *testing.T) {
	prime := new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))
	values := func(s *ladder) (all []*big.Int) {
		for _, limbs := range (*[5][5]uint64)(unsafe.Pointer(s)) {
			x := new(big.Int)
			for _, limb := range slices.Backward(limbs[:]) {
				x.Lsh(x, 51).Add(x, new(big.Int).SetUint64(limb))
			}
			all = append(all, x)
		}
		return all
	}
	add := func(x, y *big.Int) *big.Int { return new(big.Int).Add(x, y) }
	sub := func(x, y *big.Int) *big.Int { return new(big.Int).Sub(x, y) }
	mul := func(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
	square := func(x *big.Int) *big.Int { return mul(x, x) }

	r := rand.New(rand.NewSource(1))
	for i := range 200 {
		var s ladder
		for _, e := range []*field.Element{&s.x1, &s.x2, &s.z2, &s.x3, &s.z3} {
			choices := []uint64{1<<52 - 1, 0, 1<<26 - 1, 1<<52 - 1<<26, r.Uint64() >> 12}
			choices = choices[r.Intn(2):][:1+r.Intn(4)]
			for j := range 5 {
				(*[5]uint64)(unsafe.Pointer(e))[j] = choices[r.Intn(len(choices))]
			}
		}
		start, v := s, values(&s)
		a, b, c, d := add(v[1], v[2]), sub(v[1], v[2]), add(v[3], v[4]), sub(v[3], v[4])
		if i%2 == 1 {
			a, b, c, d = c, d, a, b
		}
		e := sub(square(a), square(b))
		want := []*big.Int{
			v[0],
			square(mul(a, b)),
			mul(e, add(square(a), mul(big.NewInt(121665), e))),
			square(add(mul(d, a), mul(c, b))),
			mul(v[0], square(sub(mul(d, a), mul(c, b)))),
		}
		narrowLadderStep(&s, -int64(i%2))
		for j, got := range values(&s) {
			if got.Sub(got, want[j]).Mod(got, prime).Sign() != 0 {
				t.Fatalf("element %d is wrong after %x, swap %d", j, start, i%2)
			}
		}
	}
}

func TestPPCX25519(t *testing.T) {
	defer func() { useNarrow = true }()
	r := rand.New(rand.NewSource(2))
	random := func() (b [32]byte) {
		r.Read(b[:])
		return b
	}
	ones := [32]byte(bytes.Repeat([]byte{0xff}, 32))
	for _, point := range [][32]byte{{}, {1}, {9}, ones, random()} {
		for _, scalar := range [][32]byte{{}, ones, random()} {
			var got, want [32]byte
			useNarrow = false
			x25519ScalarMult(want[:], scalar[:], point[:])
			useNarrow = true
			if x25519ScalarMult(got[:], scalar[:], point[:]); got != want {
				t.Errorf("X25519(%x, %x) = %x, want %x", scalar, point, got, want)
			}
		}
	}
}
