// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package ecdh

import (
	"crypto/internal/fips140/edwards25519"
	"crypto/internal/fips140/edwards25519/field"
	"crypto/internal/impl"
)

// useNarrow says whether X25519 runs on narrowLadderStep. Only tests clear it.
var useNarrow = true

func init() { impl.Register("ecdh", "narrow", &useNarrow) }

// A ladder is the state of RFC 7748, Section 5. The assembly knows that an Element
// is five limbs of 51 bits, as it is in every version of the FIPS 140 module.
type ladder struct{ x1, x2, z2, x3, z3 field.Element }

// narrowLadderStep exchanges the points 2 and 3 if swap is all ones, and does a step.
//
//go:noescape
func narrowLadderStep(s *ladder, swap int64)

// narrowX25519 is x25519ScalarMult for a scalar that is clamped.
func narrowX25519(dst []byte, scalar *[32]byte, point []byte) {
	if [32]byte(point) == [32]byte{9} {
		narrowX25519Base(dst, scalar)
		return
	}
	var s ladder
	s.x1.SetBytes(point)
	s.x2.One()
	s.x3.Set(&s.x1)
	s.z3.One()
	// The last bit is zero, which leaves the result in point 2.
	var previous int64
	for i := 254; i >= 0; i-- {
		bit := int64(scalar[i>>3] >> (i & 7) & 1)
		narrowLadderStep(&s, -(bit ^ previous))
		previous = bit
	}
	copy(dst, s.x2.Multiply(&s.x2, s.z2.Invert(&s.z2)).Bytes())
}

// narrowX25519Base uses the tables of Ed25519, whose generator maps to ours by u = (1+y)/(1-y).
func narrowX25519Base(dst []byte, scalar *[32]byte) {
	k, _ := edwards25519.NewScalar().SetBytesWithClamping(scalar[:]) // only a wrong length fails
	var one, y, u field.Element
	one.One()
	y.SetBytes(new(edwards25519.Point).ScalarBaseMult(k).Bytes())
	u.Invert(u.Subtract(&one, &y))
	copy(dst, u.Multiply(&u, y.Add(&one, &y)).Bytes())
}
