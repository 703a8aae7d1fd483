// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package ppctest_test

import (
	"crypto/internal/cryptotest"
	"math/rand/v2"
	"testing"
)

// random returns n bytes that depend only on seed.
func random(seed byte, n int) []byte {
	b := make([]byte, n)
	rand.NewChaCha8([32]byte{seed}).Read(b)
	return b
}

// An arena is memory with an unmapped page before low and another after high.
type arena struct{ low, high []byte }

func newArena(t *testing.T) arena {
	low, high := cryptotest.BoundarySlices(t, 1<<13)
	return arena{low, high}
}

// places is the number of places in an arena: one at each alignment, the first
// of them at the low edge, and one at the high edge.
const places = 17

// put returns a copy of data in the given place.
func (a arena) put(place int, data []byte) []byte {
	b := a.high[len(a.high)-len(data):]
	if place < places-1 {
		b = a.low[place:][:len(data)]
	}
	copy(b, data)
	return b
}

// lengths returns every length up to small, and some larger ones.
func lengths(small int) []int {
	var all []int
	for n := range small + 1 {
		all = append(all, n)
	}
	return append(all, 511, 512, 513, 1024, 1420, 4096+77)
}
