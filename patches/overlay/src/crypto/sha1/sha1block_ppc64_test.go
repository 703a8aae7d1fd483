// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package sha1

import (
	"crypto/internal/cryptotest"
	"math/rand/v2"
	"testing"
)

func TestPPCBlock(t *testing.T) {
	const maxLen, alignments = 5 * chunk, 8
	low, high := cryptotest.BoundarySlices(t, maxLen+alignments)
	rng := rand.NewChaCha8([32]byte{})
	var got, want digest
	for n := 0; n <= maxLen; n += chunk {
		for offset := range alignments {
			for _, p := range [][]byte{low[offset:][:n], high[len(high)-n-offset:][:n]} {
				rng.Read(p)
				blockPPC(&got, p)
				blockGeneric(&want, p)
				if got != want {
					t.Fatalf("%d bytes, %d from a page's edge: got %x, want %x", n, offset, got.h, want.h)
				}
			}
		}
	}
}
