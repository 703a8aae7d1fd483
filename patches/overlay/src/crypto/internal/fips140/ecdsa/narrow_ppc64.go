// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package ecdsa

import (
	"crypto/internal/fips140/bigmod"
	"crypto/internal/fips140/narrow"
)

const hasNarrow = true

// narrowInverse sets kInv to 1/k modulo order, or returns false.
func narrowInverse(kInv, k *bigmod.Nat, order *bigmod.Modulus) bool {
	if narrow.Curves {
		narrow.Divide(kInv.ExpandFor(order).Bits(), []uint{1}, k.Bits(), order.Nat().Bits())
	}
	return narrow.Curves
}
