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
// the others too. There are 8, 16 or 32, each as long as dst, which is a
// multiple of 4 digits. Both slices must be aligned.
func Lookup(dst, table []int32, index uint) {
	to, from, size := &dst[0], &table[0], 4*len(dst)
	aligned := (uintptr(unsafe.Pointer(to))|uintptr(unsafe.Pointer(from))|uintptr(size))%16 == 0
	switch {
	case aligned && len(table) == 32*len(dst):
		lookup32(to, from, size, index)
	case aligned && len(table) == 16*len(dst):
		lookup16(to, from, size, index)
	case aligned && len(table) == 8*len(dst):
		lookup8(to, from, size, index)
	default:
		panic("narrow: internal error: bad table")
	}
}

// These take the size of an entry in bytes.

//go:noescape
func lookup8(dst, table *int32, size int, index uint)

//go:noescape
func lookup16(dst, table *int32, size int, index uint)

//go:noescape
func lookup32(dst, table *int32, size int, index uint)
