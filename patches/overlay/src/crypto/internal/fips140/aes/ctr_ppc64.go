// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package aes

import (
	"crypto/internal/fips140"
	"crypto/internal/fips140/alias"
	"crypto/internal/fips140deps/byteorder"
	"math"
)

const ctrIsBuffered = true

// xorBuffered does what XORKeyStreamAt does at c.offset, but keeps the rest of a
// partly used batch for the next call: in software it is dear to make again.
func xorBuffered(c *CTR, dst, src []byte) {
	if len(dst) < len(src) {
		panic("crypto/aes: len(dst) < len(src)")
	}
	dst = dst[:len(src)]
	if alias.InexactOverlap(dst, src) {
		panic("crypto/aes: invalid buffer overlap")
	}
	fips140.RecordApproved()

	stream, offset := &c.b.keyStream, c.offset
	if used := int(offset % BatchSize); used != 0 {
		n := min(len(src), BatchSize-used)
		xorShort(dst, src[:n], stream[used:])
		dst, src, offset = dst[n:], src[n:], offset+uint64(n)
	}
	whole := len(src) &^ (BatchSize - 1)
	if whole > 0 {
		c.xorBlocks(dst, src[:whole], offset)
	}
	if whole < len(src) {
		clear(stream[:])
		c.xorBlocks(stream[:], stream[:], offset+uint64(whole))
		xorShort(dst[whole:], src[whole:], stream[:])
	}
}

// xorBlocks is XORKeyStreamAt for whole blocks.
func (c *CTR) xorBlocks(dst, src []byte, offset uint64) {
	lo, hi := add128(c.ivlo, c.ivhi, offset/BlockSize)
	for len(src) > 0 {
		// Stop where the counter carries out of its low word.
		blocks := min(uint64(len(src))/BlockSize, uint64(^uint32(lo))+1)
		n := blocks * BlockSize
		XORKeyStream32(&c.b, dst, src[:n], hi, lo)
		dst, src = dst[n:], src[n:]
		lo, hi = add128(lo, hi, blocks)
	}
}

// xorShort is subtle.XORBytes for less than a batch, without its checks.
func xorShort(dst, src, stream []byte) {
	dst, stream = dst[:len(src)], stream[:len(src)]
	i := 0
	for ; i+8 <= len(src); i += 8 {
		byteorder.BEPutUint64(dst[i:i+8], byteorder.BEUint64(src[i:i+8])^byteorder.BEUint64(stream[i:i+8]))
	}
	for ; i < len(src); i++ {
		dst[i] = src[i] ^ stream[i]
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
	if useAsm {
		b.xorCTR32(dst, src, hi, lo)
		return
	}
	for i := 0; i < len(src); i, lo = i+BlockSize, Add32(lo, 1) {
		var block [BlockSize]byte
		copy(block[:], src[i:])
		ctrBlocks1(b, &block, &block, lo, hi)
		copy(dst[i:], block[:])
	}
}

// Add32 advances the low half of XORKeyStream32's counter by n blocks.
func Add32(lo uint64, n uint32) uint64 {
	return lo&^math.MaxUint32 | uint64(uint32(lo)+n)
}
