// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

// A Digit is an odd number, positive or negative. A table of multiples by such
// digits needs no entry for zero.
type Digit int8

// Index returns the place of the size of d among 1, 3, 5 and so on.
func (d Digit) Index() uint { return uint(uint8(d ^ d>>7)) }

// Negative returns all ones if d is negative, and otherwise zero.
func (d Digit) Negative() int64 { return int64(d >> 7) }

// Recode writes x, which is as long as the order and less than twice as large, in
// digits of window bits, the lowest first. The last is positive, and together they
// are at most the order. Since they are odd, an even x is written as the order
// less x, and then opposite is all ones.
func Recode(digits []Digit, x, order []uint, window uint) (opposite int32) {
	var space [maxWords + 1]uint
	words := space[:len(order)]
	copy(words, x)
	reduce(words, 0, order)

	// The order less x is ^x + order + 1, and the lowest bit is not needed.
	even := words[0]&1 - 1
	for i := range words {
		words[i] ^= even
	}
	addMasked(words, order, even)

	// Each other bit stands for +1 or -1 one place further down.
	sign, at := (window-1)&63, uint(1)
	for i := range digits {
		bits := bitsAt(space[:], at)
		digits[i] = Digit(bits&(1<<sign-1) - (^bits & (1 << sign)))
		at += window
	}
	digits[len(digits)-1] &= 1<<sign - 1
	return int32(even)
}
