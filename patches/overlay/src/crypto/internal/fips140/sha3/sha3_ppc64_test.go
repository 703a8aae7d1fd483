// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package sha3

import (
	"math/rand/v2"
	"testing"
)

func TestPPCKeccak(t *testing.T) {
	rng := rand.NewChaCha8([32]byte{})
	var got, want [220]byte
	for i := range 200 {
		// The bytes around the state must not change.
		rng.Read(got[:])
		want = got
		keccakF1600PPC((*[200]byte)(got[i%16:]))
		keccakF1600Generic((*[200]byte)(want[i%16:]))
		if got != want {
			t.Fatalf("at offset %d: got %x, want %x", i%16, got, want)
		}
	}
}
