// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package ecdsa

import (
	"crypto/internal/fips140/bigmod"
	"crypto/internal/fips140/narrow"
	"crypto/internal/fips140/nistec"
	"errors"
)

const hasNarrow = true

// narrowInverse sets kInv to 1/k modulo order, or returns false.
func narrowInverse(kInv, k *bigmod.Nat, order *bigmod.Modulus) bool {
	if narrow.Curves {
		narrow.Divide(kInv.ExpandFor(order).Bits(), []uint{1}, k.Bits(), order.Nat().Bits())
	}
	return narrow.Curves
}

// narrowVerify does the rest of verifyGeneric, for w = 1/s. If it has not decided,
// its arguments are as they were.
func narrowVerify[P Point[P]](c *Curve[P], q P, e, r, w *bigmod.Nat) (decided bool, err error) {
	timesW := func(x *bigmod.Nat) []uint { return bigmod.NewNat().ExpandFor(c.N).Add(x, c.N).Mul(w, c.N).Bits() }
	if !nistec.VarTimeDoubleMult(q, timesW(e), timesW(r)) {
		return false, nil
	}
	x, err := q.BytesX()
	if err != nil {
		return true, err
	}
	v, err := bigmod.NewNat().SetOverflowingBytes(x, c.N)
	if err == nil && v.Equal(r) != 1 {
		err = errors.New("ecdsa: signature did not verify")
	}
	return true, err
}
