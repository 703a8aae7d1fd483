// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nofixedmul || purego

package edwards25519

const hasNarrow = false

func (*Point) narrowBaseMult(*Scalar) bool { return false }

func (*Point) narrowDoubleMult(_, _ *[256]int8, _ *nafLookupTable5, _ *nafLookupTable8) bool {
	return false
}
