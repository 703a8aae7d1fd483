// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nopower8 || purego

package gcm

// Only gcm_ppc64.go has a GHASH of its own for other ciphers.
const ghashIsReplaced = false

// replacedGHASH is never called. As a variable it adds no code to the package.
var replacedGHASH func(out, h *[gcmBlockSize]byte, inputs [][]byte)
