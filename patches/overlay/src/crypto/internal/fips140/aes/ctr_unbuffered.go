// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nopower8 || purego

package aes

// Only ctr_ppc64.go keeps key stream from one call to the next.
const ctrIsBuffered = false

// xorBuffered is never called. As a variable it adds no code to the package.
var xorBuffered func(c *CTR, dst, src []byte)
