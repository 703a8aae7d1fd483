// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

// A Scalar is made odd and at most the order of a group, so that it can be written
// with odd digits alone, positive and negative, of which the first is positive.
// A table then needs no entry for zero.
type Scalar struct {
	words [maxWords + 1]uint

	// Opposite is all ones if the digits are those of the order less the scalar.
	Opposite int32
}

// Set sets k to x, which is as long as the order and less than twice as large.
func (k *Scalar) Set(x, order []uint) {
	words := k.words[:len(order)]
	copy(words, x)
	reduce(words, 0, order)

	// The order less an even x is ^x + order + 1, which is odd.
	even := words[0]&1 - 1
	for i := range words {
		words[i] ^= even
	}
	addMasked(words, order, even)
	words[0] |= 1
	k.Opposite = int32(even)
}

// Digit returns digit i, of window bits, as the place of its size among 1, 3, 5
// and so on, and all ones if it is negative. The first digit is the highest.
func (k *Scalar) Digit(i, window uint, first bool) (index uint, negative int64) {
	// Each bit but the lowest stands for +1 or -1 one place further down.
	at := i*window + 1
	bits := k.words[at/64]>>(at%64) | k.words[at/64+1]<<1<<(63-at%64)
	sign := (window - 1) & 63
	if !first {
		negative = int64(bits>>sign&1) - 1
	}
	return (bits ^ uint(negative)) & (1<<sign - 1), negative
}
