// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.noaltivec && !purego

package gcm

// A ghashKey is H, split for two levels of Karatsuba multiplication into the
// low half, the high half and their sum, and each of those words into the four
// parts that MULTIPLY32 in the assembly describes.
type ghashKey [3][3][4]uint32

func (k *ghashKey) init(h element) {
	// A carry-less product of two elements has 255 bits, so as 256 it comes
	// out multiplied by x. Dividing H by x makes up for that.
	odd := -(h.hi >> 63)
	hi := (h.hi^odd&reduction)<<1 | h.lo>>63
	lo := h.lo<<1 | odd&1
	for i, d := range [3]uint64{lo, hi, lo ^ hi} {
		for j, w := range [3]uint32{uint32(d), uint32(d >> 32), uint32(d ^ d>>32)} {
			k[i][j] = [4]uint32{w & 0x11111111, w & 0x22222222, w & 0x44444444, w >> 1 & 0x44444444}
		}
	}
}
