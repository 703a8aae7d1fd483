// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !ppc64.noaltivec && !purego

package gcm

// A ghashKey is 32 tables of 16 bytes for vperm. For each byte position j, from
// 15 down to 0, there are two: byte j of H times each value of a byte's high
// nibble, and the same for its low nibble. One more doubleword follows, because
// the assembly loads the vector after the tables.
type ghashKey [32*2 + 1]uint64

// fillTables fills k from H times x⁰ to x⁷.
//
//go:noescape
func fillTables(k *ghashKey, multiples *[8]element)

func (k *ghashKey) init(h element) {
	var multiples [8]element
	for i := range multiples {
		multiples[i] = h
		h = element{h.hi>>1 ^ -(h.lo&1)&reduction, h.lo>>1 | h.hi<<63}
	}
	fillTables(k, &multiples)
}
