// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package ppctest_test

import (
	"crypto/internal/ppctest"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
)

var blake2sIV = [8]uint32{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}

// blake2sCompress is F of RFC 7693, section 3.2.
func blake2sCompress(h *[8]uint32, count uint64, flag uint32, block []byte) {
	const sigma = `0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d
		2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0`
	v := slices.Concat(h[:], blake2sIV[:])
	v[12] ^= uint32(count)
	v[13] ^= uint32(count >> 32)
	v[14] ^= flag
	for order := range strings.FieldsSeq(sigma) {
		for i, digit := range order {
			column, diagonal := i/2%4, i/8
			a, b, c, d := &v[column], &v[4+(column+diagonal)%4], &v[8+(column+2*diagonal)%4], &v[12+(column+3*diagonal)%4]
			*a += *b + binary.LittleEndian.Uint32(block[4*strings.IndexRune("0123456789abcdef", digit):])
			*d = bits.RotateLeft32(*d^*a, -[]int{16, 8}[i%2])
			*c += *d
			*b = bits.RotateLeft32(*b^*c, -[]int{12, 7}[i%2])
		}
	}
	for i := range h {
		h[i] ^= v[i] ^ v[8+i]
	}
}

func TestPPCBLAKE2sExample(t *testing.T) {
	h, c := blake2sIV, [2]uint32{1<<32 - 61, math.MaxUint32}
	h[0] ^= 0x01010020
	ppctest.BLAKE2sBlocks(&h, &c, math.MaxUint32, (&[64]byte{'a', 'b', 'c'})[:])
	// RFC 7693, appendix B.
	if want := [8]uint32{0x8c5e8c50, 0xe2147c32, 0xa32ba7e1, 0x2f45eb4e, 0x208b4537, 0x293ad69e, 0x4c9b994d, 0x82596786}; h != want {
		t.Errorf("got %x, want %x", h, want)
	}
}

func TestPPCBLAKE2s(t *testing.T) {
	mem := newArena(t)
	for blocks := range 4 {
		msg := random(byte(blocks), 64*blocks)
		// The count carries, or wraps, in each block in turn.
		for i, count := range []uint64{0, 1<<32 - 1, 1<<32 - 128, 7<<32 - 130, 1<<64 - 64} {
			for place := range places {
				// h and c lie at each alignment among words that must not change.
				var got [16]uint32
				binary.Decode(random(byte(place), 4*len(got)), binary.BigEndian, &got)
				h, c := place%4, 12+place/4%3
				got[c], got[c+1] = uint32(count), uint32(count>>32)
				want, end, flag := got, count, -uint32((i+place)%2)
				for block := range slices.Chunk(msg, 64) {
					end += 64
					blake2sCompress((*[8]uint32)(want[h:]), end, flag, block)
				}
				want[c], want[c+1] = uint32(end), uint32(end>>32)
				ppctest.BLAKE2sBlocks((*[8]uint32)(got[h:]), (*[2]uint32)(got[c:]), flag, mem.put(place, msg))
				if got != want {
					t.Fatalf("%d blocks in place %d from count %#x: got %x, want %x", blocks, place, count, got, want)
				}
			}
		}
	}
}
