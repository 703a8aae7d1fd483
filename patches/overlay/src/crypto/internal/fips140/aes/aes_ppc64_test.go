// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package aes

import (
	"crypto/internal/impl"
	"math/rand/v2"
	"testing"
	"unsafe"
)

func withTables(f func()) {
	defer impl.Reset("aes")
	impl.Select("aes", "")
	f()
}

// TestPPCBlock compares the block cipher with the portable code. The modes are
// tested in crypto/cipher.
func TestPPCBlock(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})

	// One of these is aligned to 16 bytes and the other is not.
	blocks := new([2]Block)
	if unsafe.Sizeof(blocks[0])%16 != 8 {
		t.Fatal("both blocks have the same alignment")
	}

	for _, size := range []int{aes128KeySize, aes192KeySize, aes256KeySize} {
		// Enough keys to put every byte through each S-box many times.
		for i := range 256 {
			key := make([]byte, 16+size)[i%16:][:size]
			random.Read(key)
			var portable blockExpanded
			withTables(func() { newBlockExpanded(&portable, key) })
			blocks[1-i/16%2] = *newBlock(&blocks[i/16%2], key)

			var src, got, want [BlockSize]byte
			random.Read(src[:])
			for j := range blocks {
				encryptBlock(&blocks[j], got[:], src[:])
				withTables(func() { encryptBlockGeneric(&portable, want[:], src[:]) })
				if got != want {
					t.Fatalf("key %x: %x encrypts to %x, want %x", key, src, got, want)
				}
				decryptBlock(&blocks[j], got[:], src[:])
				withTables(func() { decryptBlockGeneric(&portable, want[:], src[:]) })
				if got != want {
					t.Fatalf("key %x: %x decrypts to %x, want %x", key, src, got, want)
				}
			}
		}
	}
}

func TestPPCTablesAreRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the variable-time code ran without being selected")
		}
	}()
	newBlockExpanded(new(blockExpanded), make([]byte, aes128KeySize))
}
