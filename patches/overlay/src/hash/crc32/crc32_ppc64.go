// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package crc32

import (
	"math/bits"
	"unsafe"
)

// ppcTables is what ppcUpdate needs for one polynomial.
type ppcTables struct {
	slicing *slicing8Table
	fold    *foldTable // aligned for vector loads
}

// A foldTable moves a byte of the message forwards without changing the CRC:
// the byte b may be replaced by zero if [i][0][b&15] ^ [i][1][b>>4] is XORed
// into the byte 16*foldSteps[i] places on, for each i. Every lane of a vector
// moves alike, so AltiVec folds 16 bytes with eight permutes.
type foldTable [4][2][16]byte

// foldSteps are the nearest four vectors for which both polynomials have a
// foldTable. The assembly is written for them.
var foldSteps = [4]int{1, 2, 4, foldReach}

const foldReach = 6

var ppcIEEE, ppcCastagnoli ppcTables

//go:noescape
func ppcUpdate(crc uint32, t *ppcTables, p []byte) uint32

// Assembly cannot be preempted, so ppcUpdate hands 1<<logLongInput bytes or more to updateInSteps.
const (
	logLongInput = 19
	step         = 1 << (logLongInput - 1)
)

// updateInSteps splits p by recursion, since a call is where the goroutine yields.
//
//lint:ignore U1000 the assembly calls it
func updateInSteps(crc uint32, t *ppcTables, p []byte) uint32 {
	for ; len(p) > step; p = p[step:] {
		crc = updateInSteps(crc, t, p[:step])
	}
	return ppcUpdate(crc, t, p)
}

func archAvailableIEEE() bool { return true }
func archInitIEEE()           { ppcIEEE.init(IEEE) }

func archUpdateIEEE(crc uint32, p []byte) uint32 {
	return ppcUpdate(crc, &ppcIEEE, p)
}

func archAvailableCastagnoli() bool { return true }
func archInitCastagnoli()           { ppcCastagnoli.init(Castagnoli) }

func archUpdateCastagnoli(crc uint32, p []byte) uint32 {
	return ppcUpdate(crc, &ppcCastagnoli, p)
}

func (t *ppcTables) init(poly uint32) {
	t.slicing = slicingMakeTable(poly)

	// The array escapes, so it never moves.
	space := new([unsafe.Sizeof(foldTable{}) + 15]byte)
	t.fold = (*foldTable)(unsafe.Pointer(&space[-uintptr(unsafe.Pointer(space))%16]))
	t.fold.init(&t.slicing[0])
}

// init solves for f by Gaussian elimination over GF(2). The unknowns are the
// 32 bits of the four bytes that stand in for one.
func (f *foldTable) init(tab *Table) {
	// A row has a set of unknowns in its low half and their effect on the CRC
	// in its high half. basis is indexed by the length of the effect.
	var basis [33]uint64
	reduce := func(row uint64) uint64 {
		for row>>32 != 0 && basis[bits.Len64(row>>32)] != 0 {
			row ^= basis[bits.Len64(row>>32)]
		}
		return row
	}
	// effect is that of the byte b in vector i, as seen from vector foldReach.
	effect := func(b byte, i int) uint64 {
		var zeros [16 * foldReach]byte
		return uint64(^simpleUpdate(^tab[b], tab, zeros[16*i:])) << 32
	}

	for bit := range 32 {
		row := reduce(effect(1<<(bit%8), foldSteps[bit/8]) | 1<<bit)
		basis[bits.Len64(row>>32)] = row
	}
	for half := range 2 {
		for nibble := range byte(16) {
			row := reduce(effect(nibble<<(4*half), 0))
			for i := range f {
				f[i][half][nibble] = byte(row >> (8 * i))
			}
		}
	}
}
