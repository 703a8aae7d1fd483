// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package cipher_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/internal/cryptotest"
	"crypto/internal/impl"
	"fmt"
	"math/rand/v2"
	"testing"
)

// These tests compare each AES mode with the portable one, which this package
// uses when wrap hides the type of the block cipher.

// A ppcMode writes its output for src to dst.
type ppcMode func(b cipher.Block, dst, src []byte)

var ppcRandom = rand.NewChaCha8([32]byte{})

func ppcBytes(n int) []byte {
	b := make([]byte, n)
	ppcRandom.Read(b)
	return b
}

func ppcKey(t *testing.T, size int) cipher.Block {
	b, err := aes.NewCipher(ppcBytes(size))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// ppcLengths returns the multiples of step up to limit, and one length that
// takes several runs of assembly.
func ppcLengths(step, limit int) []int {
	var lengths []int
	for n := 0; n <= limit; n += step {
		lengths = append(lengths, n)
	}
	return append(lengths, 32<<10+3*step)
}

// ppcCheck checks that mode turns src into want at every alignment, in place
// and beside unmapped pages, and that it writes nothing else.
func ppcCheck(t *testing.T, mode ppcMode, b cipher.Block, src, want []byte) {
	t.Helper()
	run := func(where string, dst, in []byte) {
		t.Helper()
		copy(in, src)
		mode(b, dst[:len(want)], in[:len(src)])
		if !bytes.Equal(dst[:len(want)], want) {
			t.Fatalf("wrong output for %d bytes %s", len(src), where)
		}
	}

	inStart, inEnd := cryptotest.BoundarySlices(t, len(src))
	outStart, outEnd := cryptotest.BoundarySlices(t, len(want))
	run("after an unmapped page", outStart, inStart)
	run("before an unmapped page", outEnd, inEnd)

	const margin = 32
	size := max(len(src), len(want))
	pattern, in := ppcBytes(size+2*margin), make([]byte, size+margin)
	for offset := range 16 {
		if size > 1024 && offset != 5 {
			continue
		}
		out := bytes.Clone(pattern)
		start := 16 + offset
		run(fmt.Sprint("at offset ", offset), out[start:], in[(7*offset+size)%16:])
		if end := start + len(want); !bytes.Equal(out[:start], pattern[:start]) || !bytes.Equal(out[end:], pattern[end:]) {
			t.Fatalf("stray write for %d bytes at offset %d", len(src), offset)
		}
		run(fmt.Sprint("in place at offset ", offset), out[start:], out[start:])
	}
}

// ppcCompare checks a mode that keeps the length, at each of lengths.
func ppcCompare(t *testing.T, mode ppcMode, lengths ...int) {
	t.Helper()
	for _, size := range []int{16, 24, 32} {
		b := ppcKey(t, size)
		for _, n := range lengths {
			src, want := ppcBytes(n), make([]byte, n)
			mode(opaqueBlock{b}, want, src)
			ppcCheck(t, mode, b, src, want)
		}
	}
}

func TestPPCBlock(t *testing.T) {
	ppcCompare(t, cipher.Block.Encrypt, aes.BlockSize)
	ppcCompare(t, cipher.Block.Decrypt, aes.BlockSize)
}

func TestPPCCBC(t *testing.T) {
	iv := ppcBytes(aes.BlockSize)
	for _, newMode := range []func(cipher.Block, []byte) cipher.BlockMode{cipher.NewCBCEncrypter, cipher.NewCBCDecrypter} {
		ppcCompare(t, func(b cipher.Block, dst, src []byte) {
			// The second call depends on the IV that the first leaves.
			m, half := newMode(b, iv), len(src)/32*16
			m.CryptBlocks(dst, src[:half])
			m.CryptBlocks(dst[half:], src[half:])
		}, ppcLengths(aes.BlockSize, 160)...)
	}
}

func ppcCTR(iv []byte) ppcMode {
	return func(b cipher.Block, dst, src []byte) { cipher.NewCTR(b, iv).XORKeyStream(dst, src) }
}

func TestPPCCTR(t *testing.T) {
	ppcCompare(t, ppcCTR(ppcBytes(aes.BlockSize)), append(ppcLengths(1, 65), 127, 128, 129, 255)...)
}

func TestPPCCTRPieces(t *testing.T) {
	b, iv, src := ppcKey(t, 16), ppcBytes(aes.BlockSize), ppcBytes(4096)
	got, want := make([]byte, len(src)), make([]byte, len(src))
	ppcCTR(iv)(opaqueBlock{b}, want, src)
	for _, longest := range []uint64{3, 17, 70} {
		stream := cipher.NewCTR(b, iv)
		for start := 0; start < len(src); {
			end := min(start+int(ppcRandom.Uint64()%(longest+1)), len(src))
			stream.XORKeyStream(got[start:], src[start:end])
			start = end
		}
		if !bytes.Equal(got, want) {
			t.Errorf("wrong output in pieces of up to %d bytes", longest)
		}
	}
}

func TestPPCCTRWrap(t *testing.T) {
	b, src := ppcKey(t, 16), ppcBytes(15*aes.BlockSize+1)
	for _, width := range []int{4, 8, 16} {
		for before := range byte(17) {
			iv := append(ppcBytes(aes.BlockSize-width), bytes.Repeat([]byte{0xff}, width)...)
			iv[aes.BlockSize-1] -= before
			got, want := make([]byte, len(src)), make([]byte, len(src))
			stream, split := cipher.NewCTR(b, iv), int(before)%3*7
			stream.XORKeyStream(got, src[:split])
			stream.XORKeyStream(got[split:], src[split:])
			ppcCTR(iv)(opaqueBlock{b}, want, src)
			if !bytes.Equal(got, want) {
				t.Errorf("wrong key stream from %x", iv)
			}
		}
	}
}

func TestPPCGCM(t *testing.T) {
	for i, n := range ppcLengths(1, 100) {
		b := ppcKey(t, 16+i%3*8)
		nonceSize, tagSize := 12, 12+i%5
		newGCM := func(b cipher.Block) (cipher.AEAD, error) { return cipher.NewGCMWithTagSize(b, tagSize) }
		if i%4 == 3 {
			nonceSize, tagSize = 1+i/4, 16
			newGCM = func(b cipher.Block) (cipher.AEAD, error) { return cipher.NewGCMWithNonceSize(b, nonceSize) }
		}
		g, err := newGCM(b)
		if err != nil {
			t.Fatal(err)
		}
		portable, err := newGCM(opaqueBlock{b})
		if err != nil {
			t.Fatal(err)
		}

		nonce, plaintext := ppcBytes(nonceSize), ppcBytes(n)
		_, data := cryptotest.BoundarySlices(t, n*7%50)
		ppcRandom.Read(data)
		impl.Select("gcm", "")
		sealed := portable.Seal(nil, nonce, plaintext, data)
		impl.Reset("gcm")
		if !bytes.Equal(portable.Seal(nil, nonce, plaintext, data), sealed) {
			t.Fatalf("%d bytes: the two versions of GHASH differ over a wrapped cipher", n)
		}
		ppcCheck(t, func(_ cipher.Block, dst, src []byte) {
			g.Seal(dst[:0], nonce, src, data)
		}, b, plaintext, sealed)
		ppcCheck(t, func(_ cipher.Block, dst, src []byte) {
			if _, err := g.Open(dst[:0], nonce, src, data); err != nil {
				t.Fatalf("%d bytes: %v", n, err)
			}
		}, b, sealed, plaintext)

		sealed[len(sealed)-1-i%tagSize] ^= 1
		if _, err := g.Open(nil, nonce, sealed, data); err == nil {
			t.Fatalf("%d bytes: opened with a wrong tag", n)
		}
	}
}

// An opaqueBlock hides that it is AES, so that a mode takes its portable path.
type opaqueBlock struct{ cipher.Block }
