// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.noaltivec && !purego

package gcm

// A ghashKey is H, H², H³ and H⁴.
type ghashKey [4]splitElement

// A splitElement is an element as the assembly multiplies by it; its generator,
// scripts/generate/aes, explains. The indexes choose the low doubleword, the high
// one or their sum; then the same for words; then the even bits, the odd ones or
// their sum; and last every fourth bit, from bit 0 or from bit 2.
type splitElement [3][3][3][2]uint32

func (k *ghashKey) init(h element) {
	k[0].set(h)
	var zero [gcmBlockSize]byte
	for i := 1; i < len(k); i++ {
		ghashAsm(k, &h, &zero[0], 1) // uses only k[0]
		k[i].set(h)
	}
}

func (s *splitElement) set(h element) {
	// A carry-less product of two elements has 255 bits, so as 256 it comes
	// out multiplied by x. Dividing H by x makes up for that.
	odd := -(h.hi >> 63)
	hi := (h.hi^odd&reduction)<<1 | h.lo>>63
	lo := h.lo<<1 | odd&1
	for i, d := range [3]uint64{lo, hi, lo ^ hi} {
		for j, w := range [3]uint32{uint32(d), uint32(d >> 32), uint32(d ^ d>>32)} {
			const from0, from2 = 0x11111111, 0x44444444
			parts, odd := &s[i][j], w>>1
			parts[0][0], parts[0][1] = w&from0, w&from2
			parts[1][0], parts[1][1] = odd&from0, odd&from2
			parts[2][0], parts[2][1] = (w^odd)&from0, (w^odd)&from2
		}
	}
}
