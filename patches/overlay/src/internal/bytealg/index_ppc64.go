// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package bytealg

// MaxBruteForce is the longest input that goes straight to Index.
const MaxBruteForce = 256

func init() {
	// Index takes a needle of any length. The limit bounds its work on an
	// input that nearly matches everywhere.
	MaxLen = 64
}

// Cutover reports the number of failures of IndexByte we should tolerate
// before switching over to Index.
// n is the number of bytes processed so far.
// See the bytes.Index implementation for details.
func Cutover(n int) int {
	// A failure costs about as much as IndexByte saves over 256 bytes.
	return 1 + n/256
}
