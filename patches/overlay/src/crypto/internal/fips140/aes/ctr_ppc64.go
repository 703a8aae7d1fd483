// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package aes

import (
	"crypto/internal/fips140"
	"crypto/internal/fips140/alias"
	"math"
)

const ctrIsBuffered = true

// xorBuffered does what XORKeyStreamAt does at c.offset, but keeps the rest of a
// partly used block for the next call: in software it is dear to make again.
func xorBuffered(c *CTR, dst, src []byte) {
	if len(dst) < len(src) {
		panic("crypto/aes: len(dst) < len(src)")
	}
	dst = dst[:len(src)]
	if alias.InexactOverlap(dst, src) {
		panic("crypto/aes: invalid buffer overlap")
	}
	fips140.RecordApproved()

	stream := &c.b.keyStream
	lo, hi := add128(c.ivlo, c.ivhi, c.offset/BlockSize)
	if used := int(c.offset % BlockSize); used != 0 {
		n := min(len(src), BlockSize-used)
		xorShort(dst, src[:n], stream[used:])
		dst, src = dst[n:], src[n:]
		lo, hi = add128(lo, hi, 1)
	}
	for len(src) >= BlockSize {
		// Stop where the counter carries out of its low word.
		blocks := min(uint64(len(src))/BlockSize, uint64(^uint32(lo))+1)
		n := blocks * BlockSize
		XORKeyStream32(&c.b, dst, src[:n], hi, lo)
		dst, src = dst[n:], src[n:]
		lo, hi = add128(lo, hi, blocks)
	}
	if len(src) > 0 {
		clear(stream[:])
		ctr32Asm(&c.b.blockExpanded, &stream[0], &stream[0], 1, hi, lo)
		xorShort(dst, src, stream[:])
	}
}

// xorShort is subtle.XORBytes for less than a block, without its checks.
func xorShort(dst, src, stream []byte) {
	dst, stream = dst[:len(src)], stream[:len(src)]
	for i, b := range src {
		dst[i] = b ^ stream[i]
	}
}

// XORKeyStream32 is GCM's counter mode: it XORs src into dst with the key
// stream from the counter block hi:lo, of which the low 32 bits count and wrap.
// It leaves the service indicator to its caller.
func XORKeyStream32(b *Block, dst, src []byte, hi, lo uint64) {
	dst = dst[:len(src)]
	for ; len(src) > maxAsmSize; dst, src = dst[maxAsmSize:], src[maxAsmSize:] {
		XORKeyStream32(b, dst, src[:maxAsmSize], hi, lo)
		lo = Add32(lo, maxAsmSize/BlockSize)
	}
	blocks := len(src) / BlockSize
	if blocks > 0 {
		ctr32Asm(&b.blockExpanded, &dst[0], &src[0], blocks, hi, lo)
	}
	if whole := blocks * BlockSize; whole < len(src) {
		var tail [BlockSize]byte
		copy(tail[:], src[whole:])
		ctr32Asm(&b.blockExpanded, &tail[0], &tail[0], 1, hi, Add32(lo, uint32(blocks)))
		copy(dst[whole:], tail[:])
	}
}

// Add32 advances the low half of XORKeyStream32's counter by n blocks.
func Add32(lo uint64, n uint32) uint64 {
	return lo&^math.MaxUint32 | uint64(uint32(lo)+n)
}
