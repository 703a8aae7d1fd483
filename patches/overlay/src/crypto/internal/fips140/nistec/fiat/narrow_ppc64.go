// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package fiat

import "crypto/internal/fips140/narrow"

const hasNarrow = true

// narrowInvert does e.Invert, or returns false.
func narrowInvert[E P224Element | P256Element | P384Element | P521Element](e, x *E) bool {
	if !narrow.Curves {
		return false
	}
	var curve *narrow.Curve
	switch any(e).(type) {
	case *P224Element:
		curve = narrow.P224
	case *P256Element:
		curve = narrow.P256
	case *P384Element:
		curve = narrow.P384
	case *P521Element:
		curve = narrow.P521
	}
	curve.Invert(narrow.Words(e), narrow.Words(x))
	return true
}
