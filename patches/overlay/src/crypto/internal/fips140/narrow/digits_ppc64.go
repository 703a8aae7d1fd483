// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import (
	"math/bits"
	"unsafe"
)

// Words returns the memory of e, which must be an array of 64-bit words.
func Words[E any](e *E) []uint {
	return unsafe.Slice((*uint)(unsafe.Pointer(e)), unsafe.Sizeof(*e)/8)
}

// Split writes x * 2^shift, which must fit, as digits of width bits, each at
// least -bias. The last digit takes what is left.
func Split(digits []int32, x []uint, width, shift uint, bias int) {
	width &= 31
	mask := uint(1)<<width - 1
	pending, count := uint(0), shift // bits that are not yet in a digit, and how many
	carry := 0
	for i := range digits {
		next := pending
		if count >= width {
			pending >>= width
		} else {
			var word uint
			if len(x) > 0 {
				word, x = x[0], x[1:]
			}
			next |= word << (count & 63)
			pending = word >> ((width - count) & 63)
			count += 64
		}
		count -= width
		sum := int(next&mask) + carry + bias
		digits[i], carry = int32(sum&int(mask)-bias), sum>>width
	}
	digits[len(digits)-1] += int32(carry << width)
}

// Join sets x, which is as long as m, to the value of digits modulo m. That
// value must be between -2m and 2m.
func Join(x []uint, digits []int32, width uint, m []uint) {
	width &= 31
	var pending, count uint
	carry := 0
	for i, j := 0, 0; ; i++ {
		if i < len(digits) {
			carry += int(digits[i])
		}
		digit := uint(carry) & (1<<width - 1)
		carry >>= width
		pending |= digit << (count & 63)
		if count += width; count < 64 {
			continue
		}
		if j >= len(x) {
			break
		}
		x[j], j, count = pending, j+1, count-64
		pending = digit >> ((width - count) & 63)
	}
	reduce(x, int(pending), m)
}

// reduce sets x to top*2^(64*len(x)) + x modulo m. That must be between -2m and 2m.
func reduce(x []uint, top int, m []uint) {
	var borrow uint
	for i, word := range m[:len(x)] {
		x[i], borrow = bits.Sub(x[i], word, borrow)
	}
	top -= int(borrow)
	for range 3 {
		top += int(addMasked(x, m, uint(top>>63)))
	}
}

// addMasked adds y to x if mask is all ones, and returns the carry.
func addMasked(x, y []uint, mask uint) (carry uint) {
	for i, word := range y[:len(x)] {
		x[i], carry = bits.Add(x[i], word&mask, carry)
	}
	return carry
}

// zeroMask returns all ones if x is zero, and otherwise zero.
func zeroMask(x []uint) uint {
	var all uint
	for _, word := range x {
		all |= word
	}
	return (all|-all)>>63 - 1
}

// negate negates digits if mask is all ones.
func negate(digits []int32, mask int32) {
	for i, digit := range digits {
		digits[i] = digit ^ mask - mask
	}
}

// bitsAt returns 64 bits of x, from bit at on.
func bitsAt(x []uint, at uint) uint { return x[at/64]>>(at%64) | x[at/64+1]<<1<<(63-at%64) }
