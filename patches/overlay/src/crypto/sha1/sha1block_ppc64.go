// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package sha1

//go:noescape
func block(dig *digest, p []byte)

// Assembly cannot be preempted, so block hands more than this to blockInSteps.
const maxAsmSize = 32 << 10

// blockInSteps splits p by recursion, since a call is where the goroutine yields.
//
//lint:ignore U1000 the assembly calls it
func blockInSteps(dig *digest, p []byte) {
	for ; len(p) > maxAsmSize; p = p[maxAsmSize:] {
		blockInSteps(dig, p[:maxAsmSize])
	}
	block(dig, p)
}
