// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "crypto/internal/impl"

// These say whether other packages use narrow digits. Only tests clear them.
var (
	Curves  = true // nistec, fiat and ecdsa
	Edwards = true // edwards25519 and its field, where a 64-bit product would leak
)

func init() {
	impl.Register("ecdsa", "narrow", &Curves)
	impl.Register("ed25519", "narrow", &Edwards)
}
