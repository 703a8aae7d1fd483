// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "unsafe"

// AlignSlack is how many digits Aligned drops.
const AlignSlack = 3

// Aligned returns a part of buf that starts at a multiple of 16 bytes. It still
// does when a stack moves.
func Aligned(buf []int32) []int32 {
	skip := -uintptr(unsafe.Pointer(&buf[0])) % 16 / 4
	return buf[skip:][:len(buf)-AlignSlack]
}

// Lookup copies the entry of table with the given index to dst, and reads all
// the others too. An entry is as long as dst, a multiple of 4 digits, and their
// number a multiple of 8, up to 256. Both slices must be aligned.
func Lookup(dst, table []int32, index uint) {
	if (uintptr(unsafe.Pointer(&dst[0]))|uintptr(unsafe.Pointer(&table[0]))|uintptr(4*len(dst)))%16 != 0 {
		panic("narrow: internal error: misaligned table")
	}
	clear(dst)
	lookup(&dst[0], &table[0], 4*len(dst), len(table)/(8*len(dst)), index)
}

// lookup copies size bytes to dst, which must hold zeros, from one of 8*groups entries.
//
//go:noescape
func lookup(dst, table *int32, size, groups int, index uint)
