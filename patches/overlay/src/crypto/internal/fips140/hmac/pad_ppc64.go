// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package hmac

import "crypto/internal/fips140deps/byteorder"

const hasWidePads = true

// xorPads turns two copies of the key into the pads, eight bytes at a time, or
// returns false. Byte by byte that costs as much as hashing a block of them.
func (h *HMAC) xorPads() bool {
	if len(h.ipad)%8 != 0 {
		return false
	}
	for inner, outer := h.ipad, h.opad; len(inner) >= 8 && len(outer) >= 8; inner, outer = inner[8:], outer[8:] {
		key := byteorder.BEUint64(inner)
		byteorder.BEPutUint64(inner, key^0x3636363636363636)
		byteorder.BEPutUint64(outer, key^0x5c5c5c5c5c5c5c5c)
	}
	return true
}
