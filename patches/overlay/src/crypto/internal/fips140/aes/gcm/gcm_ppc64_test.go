// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package gcm

import (
	"bytes"
	"crypto/internal/fips140/aes"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"
)

// These tests reach what crypto/cipher's cannot choose: H and the counter.

func TestPPCGHASH(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	// Without AltiVec, these are two runs of four blocks and three single ones.
	data := make([]byte, 11*gcmBlockSize)

	// One of these is aligned to 16 bytes and the other is not.
	keys := new([2]struct {
		ghashKey
		_ [(unsafe.Sizeof(ghashKey{}) + 8) % 16]byte
		_ [2]uint64
	})

	check := func(h element) {
		t.Helper()
		var key, lengths, want [gcmBlockSize]byte
		h.put(&key)
		element{0, uint64(len(data)) * 8}.put(&lengths)
		ghash(&want, &key, data, lengths[:])
		for i := range keys {
			keys[i].init(h)
			keys[1-i] = keys[i]
			for j := range keys {
				if got := keys[j].sum(nil, data); got != elementOf(&want) {
					t.Fatalf("H %x, data %x: got %x, want %x", key, data, got, want)
				}
			}
		}
	}

	for bit := range 64 {
		random.Read(data)
		check(element{1 << bit, 0})
		check(element{0, 1 << bit})
		check(element{random.Uint64(), random.Uint64()})
	}

	// All ones make the most carries, in H itself or in H/x.
	copy(data, bytes.Repeat([]byte{0xff}, len(data)))
	check(element{math.MaxUint64, math.MaxUint64})
	check(element{math.MaxUint64 ^ reduction ^ 1<<63, math.MaxUint64})
}

func TestPPCCounterWrap(t *testing.T) {
	b, err := aes.New(make([]byte, 16))
	if err != nil {
		t.Fatal(err)
	}
	src := make([]byte, maxAsmSize+100)
	rand.NewChaCha8([32]byte{}).Read(src)
	for _, n := range []int{16, 17, 32, 33, 48, 64, 65, 90, 128, len(src)} {
		for before := range uint64(7) {
			start := element{math.MaxUint64, math.MaxUint64 - before}
			var counter [gcmBlockSize]byte
			start.put(&counter)
			got, want := make([]byte, n), make([]byte, n)
			aes.XORKeyStream32(b, got, src[:n], start.hi, start.lo)
			gcmCounterCryptGeneric(b, want, src[:n], &counter)
			if !bytes.Equal(got, want) {
				t.Errorf("wrong key stream for %d bytes from %x", n, start)
			}
		}
	}
}
