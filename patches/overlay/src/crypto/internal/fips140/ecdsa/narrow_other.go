// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nopower8 || purego

package ecdsa

const hasNarrow = false

func narrowInverse(kInv, k, order any) bool { return false }

func narrowVerify(c, q, e, r, w any) (bool, error) { return false, nil }

//lint:ignore U1000 only GOPPC CPUs use the field that has this type
type owedUpdate struct{}

func (*hmacDRBG) postponeUpdate([]byte) bool { return false }
func (*hmacDRBG) catchUp()                   {}
