// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package ppctest_test

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/chacha20poly1305"
)

var key, nonce = random(1, chacha20.KeySize), random(2, chacha20.NonceSize)

// plainChaCha20 follows RFC 8439, sections 2.1 to 2.4.
func plainChaCha20(counter uint32, msg []byte) []byte {
	var out []byte
	for block := range slices.Chunk(msg, 64) {
		var start [16]uint32
		input := slices.Concat([]byte("expand 32-byte k"), key, binary.LittleEndian.AppendUint32(nil, counter), nonce)
		for i := range start {
			start[i] = binary.LittleEndian.Uint32(input[4*i:])
		}
		x := start
		for round := range 20 {
			for a := range 4 {
				diagonal := round % 2
				b, c, d := 4+(a+diagonal)%4, 8+(a+2*diagonal)%4, 12+(a+3*diagonal)%4
				for _, by := range [][2]int{{16, 12}, {8, 7}} {
					x[a] += x[b]
					x[d] = bits.RotateLeft32(x[d]^x[a], by[0])
					x[c] += x[d]
					x[b] = bits.RotateLeft32(x[b]^x[c], by[1])
				}
			}
		}
		for i, b := range block {
			out = append(out, b^byte((x[i/4]+start[i/4])>>(i%4*8)))
		}
		counter++
	}
	return out
}

func newChaCha20(t *testing.T, counter uint32) *chacha20.Cipher {
	c, err := chacha20.NewUnauthenticatedCipher(key, nonce)
	if err != nil {
		t.Fatal(err)
	}
	c.SetCounter(counter)
	return c
}

// TestPPCChaCha20Alignments tries every pair of places with each mix of
// four-block and one-block steps.
func TestPPCChaCha20Alignments(t *testing.T) {
	in, out := newArena(t), newArena(t)
	const margin = 32
	for _, blocks := range []int{1, 2, 3, 4, 5, 8, 11} {
		msg := random(3, 64*blocks)
		want := plainChaCha20(7, msg)
		canary := random(4, len(msg)+margin)
		for to := range places {
			for from := range places {
				copy(out.low, canary)
				src, dst := in.put(from, msg), out.put(to, canary[:len(msg)])
				expect := slices.Clone(out.low[:len(canary)])
				if to < places-1 {
					copy(expect[to:], want)
				}
				newChaCha20(t, 7).XORKeyStream(dst, src)
				if !bytes.Equal(dst, want) || !bytes.Equal(src, msg) || !bytes.HasPrefix(out.low, expect) {
					t.Fatalf("%d blocks from place %d to place %d: wrong output, or a stray store", blocks, from, to)
				}
			}
		}
	}
}

// TestPPCChaCha20InPlace also splits each message, so that the second call
// depends on the counter and key stream that the first leaves.
func TestPPCChaCha20InPlace(t *testing.T) {
	mem := newArena(t)
	msg := random(5, 5000)
	want := plainChaCha20(0, msg)
	for _, n := range lengths(330) {
		for place := range places {
			buf := mem.put(place, msg[:n])
			split := n * (place % 3) / 3
			c := newChaCha20(t, 0)
			c.XORKeyStream(buf[:split], buf[:split])
			c.XORKeyStream(buf[split:], buf[split:])
			if !bytes.Equal(buf, want[:n]) {
				t.Fatalf("%d bytes in place %d, split at %d: wrong output", n, place, split)
			}
		}
	}
}

// TestPPCChaCha20Counter takes the counter over each carry and up to its end.
func TestPPCChaCha20Counter(t *testing.T) {
	for _, end := range []uint64{1<<8 + 2, 1<<16 + 2, 1<<31 + 2, 1<<32 - 1, 1 << 32} {
		for blocks := 1; blocks <= 10; blocks++ {
			counter := uint32(end - uint64(blocks))
			msg := random(6, 64*blocks)
			got := make([]byte, len(msg))
			c := newChaCha20(t, counter)
			c.XORKeyStream(got, msg)
			if !bytes.Equal(got, plainChaCha20(counter, msg)) {
				t.Errorf("%d blocks from counter %#x: wrong output", blocks, counter)
			}
			if wrapped := panics(func() { c.XORKeyStream(got[:1], got[:1]) }); wrapped != (end == 1<<32) {
				t.Errorf("one byte more at counter %#x: panic is %v", end, wrapped)
			}
		}
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return
}

// plainSeal follows RFC 8439, sections 2.5 and 2.8.
func plainSeal(msg, data []byte) []byte {
	number := func(parts ...[]byte) *big.Int {
		b := slices.Concat(parts...)
		slices.Reverse(b)
		return new(big.Int).SetBytes(b)
	}
	macKey, ciphertext := plainChaCha20(0, make([]byte, 32)), plainChaCha20(1, msg)
	input := slices.Concat(data, make([]byte, -len(data)&15), ciphertext, make([]byte, -len(msg)&15))
	input = binary.LittleEndian.AppendUint64(input, uint64(len(data)))
	input = binary.LittleEndian.AppendUint64(input, uint64(len(msg)))

	prime, _ := new(big.Int).SetString("3fffffffffffffffffffffffffffffffb", 16)
	r, _ := new(big.Int).SetString("0ffffffc0ffffffc0ffffffc0fffffff", 16)
	r.And(r, number(macKey[:16]))
	h := new(big.Int)
	for block := range slices.Chunk(input, 16) {
		h.Add(h, number(block, []byte{1})).Mul(h, r).Mod(h, prime)
	}
	tag := h.Add(h, number(macKey[16:])).FillBytes(make([]byte, 17))
	slices.Reverse(tag)
	return append(ciphertext, tag[:16]...)
}

// TestPPCChaCha20Poly1305 has Poly1305 read from every place. Its arithmetic is
// tested in its own package, where a test can choose the key.
func TestPPCChaCha20Poly1305(t *testing.T) {
	aead, err := chacha20poly1305.New(key)
	if err != nil {
		t.Fatal(err)
	}
	text, extra := newArena(t), newArena(t)
	for _, n := range lengths(80) {
		msg, data := random(7, n), random(8, n*5%37+n/64*64)
		sealed := aead.Seal(nil, nonce, msg, data)
		if want := plainSeal(msg, data); !bytes.Equal(sealed, want) {
			t.Fatalf("%d bytes and %d more: got %x, want %x", n, len(data), sealed, want)
		}
		for place := range places {
			buf := text.put(place, sealed)
			got, err := aead.Open(buf[:0], nonce, buf, extra.put(place, data))
			if err != nil || !bytes.Equal(got, msg) {
				t.Fatalf("%d bytes in place %d: wrong plaintext, error %v", n, place, err)
			}
		}
		sealed[len(sealed)-1-n*7%len(sealed)] ^= 1
		if _, err := aead.Open(sealed[:0], nonce, sealed, data); err == nil || !bytes.Equal(sealed[:n], make([]byte, n)) {
			t.Fatalf("%d bytes: a forgery gives error %v and leaves %x", n, err, sealed[:n])
		}
	}

	buf := make([]byte, 100)
	for name, overlapping := range map[string]func(){
		"Seal's input": func() { aead.Seal(buf[:1], nonce, buf[:40], nil) },
		"Seal's data":  func() { aead.Seal(buf[:0], nonce, nil, buf[15:]) },
		"Open's input": func() { aead.Open(buf[:1], nonce, buf[:40], nil) },
		"Open's data":  func() { aead.Open(buf[:0], nonce, buf[:40], buf[23:]) },
	} {
		if !panics(overlapping) {
			t.Errorf("no panic when the output overlaps %s", name)
		}
	}
}
