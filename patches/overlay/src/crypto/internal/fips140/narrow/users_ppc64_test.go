// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow_test

import (
	"bytes"
	"crypto/internal/fips140/ecdsa"
	"crypto/internal/fips140/narrow"
	"crypto/internal/fips140/nistec"
	"crypto/internal/fips140/sha512"
	"math/rand"
	"slices"
	"testing"
)

// sameAsUpstream compares what f gives, from the same seed, with and without this package.
func sameAsUpstream(t *testing.T, f func(random func(n int) []byte) [][]byte) {
	t.Helper()
	defer func() { narrow.Curves = true }()
	var results [2][][]byte
	for i := range results {
		narrow.Curves = i == 1
		r := rand.New(rand.NewSource(1))
		results[i] = f(func(n int) []byte {
			b := make([]byte, n)
			r.Read(b)
			return b
		})
	}
	if !slices.EqualFunc(results[0], results[1], bytes.Equal) {
		t.Errorf("got %x, want %x", results[1], results[0])
	}
}

// Upstream's points must take what ours give, infinity included.
func testCurve[P ecdsa.Point[P]](t *testing.T, newPoint func() P, size int) {
	sameAsUpstream(t, func(random func(int) []byte) [][]byte {
		k := random(size)
		k[0] &= 1
		p, _ := newPoint().ScalarBaseMult(k)
		zero, _ := newPoint().ScalarBaseMult(make([]byte, size))
		p.ScalarMult(p.Add(p, zero), k)
		return [][]byte{p.Bytes(), zero.Bytes()}
	})
}

func TestPPCPointsAsUpstream(t *testing.T) {
	testCurve(t, nistec.NewP256Point, 32)
	if !testing.Short() {
		testCurve(t, nistec.NewP224Point, 28)
		testCurve(t, nistec.NewP384Point, 48)
		testCurve(t, nistec.NewP521Point, 66)
	}
}

func TestPPCNoncesAsUpstream(t *testing.T) {
	sameAsUpstream(t, func(random func(int) []byte) (results [][]byte) {
		d := ecdsa.TestingOnlyNewDRBG(sha512.New, random(32), random(16), nil)
		for _, n := range []int{32, 66, 0, 0, 1, 64, 0, 32} {
			out := make([]byte, n)
			d.Generate(out)
			results = append(results, out)
		}
		return results
	})
}
