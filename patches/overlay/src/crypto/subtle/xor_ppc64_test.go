// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package subtle_test

import (
	"bytes"
	"crypto/internal/cryptotest"
	"crypto/subtle"
	"math/rand/v2"
	"testing"
)

func TestPPCXORBytes(t *testing.T) {
	const size = 256
	// Each buffer has an unmapped page before its first half or after its second.
	var bufs [3][2][]byte
	random := rand.NewChaCha8([32]byte{})
	for i := range bufs {
		bufs[i][0], bufs[i][1] = cryptotest.BoundarySlices(t, size)
		random.Read(bufs[i][0])
		random.Read(bufs[i][1])
	}
	check := func(side, n, dstGap, aGap, bGap, dstBuf int) {
		start := func(gap int) int { return gap + side*(size-n-2*gap) }
		whole := bufs[dstBuf][side]
		a, b := bufs[0][side][start(aGap):][:n], bufs[1][side][start(bGap):][:n]
		want := bytes.Clone(whole)
		for i := range n {
			want[start(dstGap)+i] = a[i] ^ b[i]
		}
		subtle.XORBytes(whole[start(dstGap):][:n], a, b)
		if !bytes.Equal(whole, want) {
			t.Fatalf("side %d, n=%d, gaps %d %d %d, dst in buffer %d:\n got %x\nwant %x", side, n, dstGap, aGap, bGap, dstBuf, whole, want)
		}
	}
	for side := range 2 {
		for n := range size - 16 {
			for gap := range 16 {
				other := (gap + n/3) % 16
				check(side, n, gap, gap, gap, 2)
				check(side, n, gap, 0, other, 2)
				check(side, n, gap, other, 0, 2)
				check(side, n, gap, gap, other, 0)
				check(side, n, gap, other, gap, 1)
			}
		}
	}
}
