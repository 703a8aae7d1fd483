// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.noaltivec && !purego

package aes

import (
	"crypto/internal/fips140deps/byteorder"
	"math/bits"
)

// Without AltiVec, AES is a circuit of logical instructions that works on four
// blocks at once, so that no address and no branch depends on a secret. The
// assembly's generator, scripts/generate/aes, describes the layout.

// BatchSize is how many bytes cost little more to encrypt than one block does.
const BatchSize = 4 * BlockSize

type batch = [BatchSize]byte

// A slicedKey is a round key for both directions.
type slicedKey struct {
	planes    [8]uint64 // for a batch
	low, high uint64    // the nibbles, for a single block
}

type slicedKeys [aes256Rounds + 1]slicedKey

// encryptBatch sets dst to the encryption of src, XORed with pad. They may
// overlap in any way.
//
//go:noescape
func encryptBatch(keys *slicedKeys, rounds int, dst, src, pad *batch)

// encryptSingle is encryptBatch for one block, which costs about a quarter less.
//
//go:noescape
func encryptSingle(keys *slicedKeys, rounds int, dst, src, pad *[BlockSize]byte)

// decryptBatch is encryptBatch in the other direction.
//
//go:noescape
func decryptBatch(keys *slicedKeys, rounds int, dst, src, pad *batch)

// subWord applies the S-box to each byte of w.
func subWord(w uint32) uint32

var noPad batch

// expandKey follows FIPS 197, section 5.2.
func (c *block) expandKey(key []byte) {
	var space [4 * len(c.sliced)]uint32
	w, n := space[:c.roundKeysSize()], len(key)/4
	for i := range n {
		w[i] = byteorder.BEUint32(key[4*i:])
	}
	for start, step := n, 0; start < len(w); start, step = start+n, step+1 {
		t := subWord(bits.RotateLeft32(w[start-1], 8)) ^ uint32(powx[step])<<24
		for i := start; i < min(start+n, len(w)); i++ {
			if n == 8 && i == start+4 {
				t = subWord(t)
			}
			t ^= w[i-n]
			w[i] = t
		}
	}
	for round := range c.rounds + 1 {
		c.sliced[round].set((*[4]uint32)(w[4*round:]), uint(round))
	}
}

// set slices key for a state whose row r lags by lag×r columns.
func (k *slicedKey) set(key *[4]uint32, lag uint) {
	// Spread each column over four rows of 16 bits.
	var columns [4]uint64
	for i, w := range key {
		x := uint64(w>>16)<<32 | uint64(uint16(w))
		columns[i] = x<<8&0x00ff_0000_00ff_0000 | x&0x0000_00ff_0000_00ff
	}
	// Gather the low and the high nibbles in the order of a plane.
	var low, high uint64
	for i := range uint(4) {
		const row, nibbles = 0xffff, 0x000f_000f_000f_000f
		x := columns[i]&(row<<48) | columns[(i-lag)%4]&(row<<32) | columns[(i-2*lag)%4]&(row<<16) | columns[(i+lag)%4]&row
		low, high = low<<4|x&nibbles, high<<4|x>>4&nibbles
	}
	k.low, k.high = low, high
	planes := &k.planes
	planes[0], planes[1], planes[2], planes[3] = fillNibbles(low), fillNibbles(low>>1), fillNibbles(low>>2), fillNibbles(low>>3)
	planes[4], planes[5], planes[6], planes[7] = fillNibbles(high), fillNibbles(high>>1), fillNibbles(high>>2), fillNibbles(high>>3)
}

// fillNibbles copies the low bit of each nibble to the other three, one for each block.
func fillNibbles(x uint64) uint64 {
	x &= 0x1111_1111_1111_1111
	return x<<4 - x
}

func firstBlock(b *batch) *[BlockSize]byte { return (*[BlockSize]byte)(b[:]) }

func (c *block) encrypt(dst, src *[BlockSize]byte) {
	encryptSingle(&c.sliced, c.rounds, dst, src, firstBlock(&noPad))
}

func (c *block) decrypt(dst, src *[BlockSize]byte) {
	var b batch
	*firstBlock(&b) = *src
	decryptBatch(&c.sliced, c.rounds, &b, &b, &noPad)
	*dst = *firstBlock(&b)
}

// encryptCBC cannot use batches, since each block depends on the one before.
func (c *block) encryptCBC(iv *[BlockSize]byte, dst, src []byte) {
	for ; len(src) >= BlockSize; dst, src = dst[BlockSize:], src[BlockSize:] {
		byteorder.BEPutUint64(iv[:], byteorder.BEUint64(iv[:])^byteorder.BEUint64(src))
		byteorder.BEPutUint64(iv[8:], byteorder.BEUint64(iv[8:])^byteorder.BEUint64(src[8:]))
		encryptSingle(&c.sliced, c.rounds, iv, iv, firstBlock(&noPad))
		*(*[BlockSize]byte)(dst) = *iv
	}
}

func (c *block) decryptCBC(iv *[BlockSize]byte, dst, src []byte) {
	// A batch of ciphertext, after the block that comes before it.
	var chain [BlockSize + BatchSize]byte
	previous, ciphertext := (*batch)(chain[:]), (*batch)(chain[BlockSize:])
	for len(src) > 0 {
		*firstBlock(previous) = *iv
		n := copy(ciphertext[:], src)
		*iv = [BlockSize]byte(chain[n:])
		if n < BatchSize {
			decryptBatch(&c.sliced, c.rounds, ciphertext, ciphertext, previous)
			copy(dst, ciphertext[:n])
			return
		}
		decryptBatch(&c.sliced, c.rounds, (*batch)(dst), ciphertext, previous)
		dst, src = dst[n:], src[n:]
	}
}

func (c *block) xorCTR32(dst, src []byte, hi, lo uint64) {
	var counters batch
	for i := 0; i < BatchSize; i += BlockSize {
		byteorder.BEPutUint64(counters[i:], hi)
		byteorder.BEPutUint64(counters[i+8:], lo)
	}
	for n, done := uint32(lo), 0; done < len(src); n, done = n+4, done+BatchSize {
		byteorder.BEPutUint32(counters[12:], n)
		byteorder.BEPutUint32(counters[28:], n+1)
		byteorder.BEPutUint32(counters[44:], n+2)
		byteorder.BEPutUint32(counters[60:], n+3)
		if len(src)-done >= BatchSize {
			encryptBatch(&c.sliced, c.rounds, (*batch)(dst[done:]), &counters, (*batch)(src[done:]))
			continue
		}
		var tail batch
		size := copy(tail[:], src[done:])
		if size <= BlockSize {
			encryptSingle(&c.sliced, c.rounds, firstBlock(&tail), firstBlock(&counters), firstBlock(&tail))
		} else {
			encryptBatch(&c.sliced, c.rounds, &tail, &counters, &tail)
		}
		copy(dst[done:], tail[:size])
	}
}
