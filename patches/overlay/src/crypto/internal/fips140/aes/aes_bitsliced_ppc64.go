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
	high, low := uint64(key[0])<<32|uint64(key[1]), uint64(key[2])<<32|uint64(key[3])
	high, low = exchange(high, low, 8, 0x00ff_00ff_00ff_00ff)
	high, low = exchange(high, low, 16, 0x0000_ffff_0000_ffff)
	high, low = exchange(high, low, 32, 0x0000_0000_ffff_ffff)
	high, low = exchange(high, low, 4, 0x0f0f_0f0f_0f0f_0f0f)

	const row1, row2, row3 = 0xffff << 32, 0xffff << 16, 0xffff
	if lag&1 != 0 {
		low, high = delayRows(low, row1|row3, 4), delayRows(high, row1|row3, 4)
		low, high = delayRows(low, row2|row3, 8), delayRows(high, row2|row3, 8)
	}
	if lag&2 != 0 {
		low, high = delayRows(low, row1|row3, 8), delayRows(high, row1|row3, 8)
	}
	k.low, k.high = low, high
	planes := &k.planes
	planes[0], planes[1], planes[2], planes[3] = fillNibbles(low), fillNibbles(low>>1), fillNibbles(low>>2), fillNibbles(low>>3)
	planes[4], planes[5], planes[6], planes[7] = fillNibbles(high), fillNibbles(high>>1), fillNibbles(high>>2), fillNibbles(high>>3)
}

// exchange swaps the bits of a that mask selects with those of b that lie shift higher.
func exchange(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	difference := (a ^ b>>shift) & mask
	return a ^ difference, b ^ difference<<shift
}

// delayRows rotates the given rows of x right by n bits, four to a column.
func delayRows(x, rows uint64, n uint) uint64 {
	unwrapped := rows & (0xffff >> n * 0x0001_0001_0001_0001)
	return x&^rows | x>>n&unwrapped | x<<(16-n)&(rows&^unwrapped)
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
