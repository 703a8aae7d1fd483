// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package ppctest_test

import (
	"bytes"
	"crypto/internal/impl"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"hash/crc32"
	"testing"
)

func TestPPCSHA256(t *testing.T) { testSHA2(t, "sha256", sha256.New()) }
func TestPPCSHA512(t *testing.T) { testSHA2(t, "sha512", sha512.New()) }

func testSHA2(t *testing.T, pkg string, h hash.Hash) {
	defer impl.Reset(pkg)
	// The assembly takes the place, and the name, of upstream's.
	const portable, assembly = "", "POWER8"
	sum := func(name string, msg []byte) []byte {
		if !impl.Select(pkg, name) {
			t.Fatalf("cannot select the implementation %q", name)
		}
		h.Reset()
		h.Write(msg)
		return h.Sum(nil)
	}

	mem := newArena(t)
	for _, n := range lengths(2*h.BlockSize() + 1) {
		msg := random(byte(n), n)
		want := sum(portable, msg)
		for place := range places {
			if got := sum(assembly, mem.put(place, msg)); !bytes.Equal(got, want) {
				t.Fatalf("%d bytes in place %d: got %x, want %x", n, place, got, want)
			}
		}
	}
}

// bitwiseCRC is the definition of crc32.Update.
func bitwiseCRC(crc, poly uint32, msg []byte) uint32 {
	crc = ^crc
	for _, b := range msg {
		crc ^= uint32(b)
		for range 8 {
			crc = crc>>1 ^ poly&-(crc&1)
		}
	}
	return ^crc
}

func TestPPCCRC32(t *testing.T) {
	mem := newArena(t)
	for _, poly := range []uint32{crc32.IEEE, crc32.Castagnoli} {
		tab := crc32.MakeTable(poly)
		crc := uint32(0)
		for _, n := range lengths(300) {
			msg := random(byte(n), n)
			want := bitwiseCRC(crc, poly, msg)
			for place := range places {
				if got := crc32.Update(crc, tab, mem.put(place, msg)); got != want {
					t.Fatalf("polynomial %#x, %d bytes in place %d: got %#x, want %#x", poly, n, place, got, want)
				}
			}
			crc = want
		}
	}
}
