// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package ppctest

//go:noescape
func hashBlocksPPC(h *[8]uint32, c *[2]uint32, flag uint32, blocks []byte)

// BLAKE2sBlocks runs the assembly for golang.org/x/crypto/blake2s, which Go does not vendor.
func BLAKE2sBlocks(h *[8]uint32, c *[2]uint32, flag uint32, blocks []byte) {
	hashBlocksPPC(h, c, flag, blocks)
}
