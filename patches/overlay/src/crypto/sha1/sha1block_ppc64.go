// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package sha1

import "crypto/internal/impl"

// useAsm is false only in tests.
var useAsm = true

func init() { impl.Register("sha1", "GOPPC", &useAsm) }

//go:noescape
func blockPPC(dig *digest, p []byte)

func block(dig *digest, p []byte) {
	if useAsm {
		blockPPC(dig, p)
	} else {
		blockGeneric(dig, p)
	}
}

// Assembly cannot be preempted, so blockPPC hands more than this to blockInSteps.
const maxAsmSize = 32 << 10

// blockInSteps splits p by recursion, since a call is where the goroutine yields.
//
//lint:ignore U1000 the assembly calls it
func blockInSteps(dig *digest, p []byte) {
	for ; len(p) > maxAsmSize; p = p[maxAsmSize:] {
		blockInSteps(dig, p[:maxAsmSize])
	}
	blockPPC(dig, p)
}
