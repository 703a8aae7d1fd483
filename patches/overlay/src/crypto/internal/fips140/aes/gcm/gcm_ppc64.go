// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package gcm

import (
	"crypto/internal/fips140/aes"
	"crypto/internal/fips140/subtle"
	"crypto/internal/fips140deps/byteorder"
	"crypto/internal/impl"
)

// This file is GCM for CPUs without vpmsum. The AltiVec and the scalar version
// of GHASH each supply ghashKey, its init method and ghashAsm.

// An element is a block as a big-endian integer. In GHASH's field the top bit
// of hi is the coefficient of x⁰, so shifting right multiplies by x.
type element struct{ hi, lo uint64 }

// reduction is x¹²⁸ = 1 + x + x² + x⁷, as the hi of an element.
const reduction = 0xe1 << 56

func elementOf(b *[gcmBlockSize]byte) element {
	return element{byteorder.BEUint64(b[:8]), byteorder.BEUint64(b[8:])}
}

func (e element) put(b *[gcmBlockSize]byte) {
	byteorder.BEPutUint64(b[:8], e.hi)
	byteorder.BEPutUint64(b[8:], e.lo)
}

// ghashAsm absorbs a positive number of blocks, at any alignment, into y.
//
//go:noescape
func ghashAsm(k *ghashKey, y *element, data *byte, blocks int)

// maxAsmSize bounds one run of assembly, which cannot be preempted. Longer
// inputs are split by recursion, since a call is where the goroutine yields.
const maxAsmSize = 16 << 10

// absorb absorbs the whole blocks of data into y, and returns the rest.
func (k *ghashKey) absorb(y *element, data []byte) []byte {
	for ; len(data) > maxAsmSize; data = data[maxAsmSize:] {
		k.absorb(y, data[:maxAsmSize])
	}
	if len(data) >= gcmBlockSize {
		ghashAsm(k, y, &data[0], len(data)/gcmBlockSize)
	}
	return data[len(data)&^(gcmBlockSize-1):]
}

// absorbPadded absorbs data into y, with zeros to fill its last block.
func (k *ghashKey) absorbPadded(y *element, data []byte) {
	if rest := k.absorb(y, data); len(rest) > 0 {
		var padded [gcmBlockSize]byte
		copy(padded[:], rest)
		ghashAsm(k, y, &padded[0], 1)
	}
}

// sum returns the GHASH of a and b, each padded, and of their lengths.
func (k *ghashKey) sum(a, b []byte) (y element) {
	k.absorbPadded(&y, a)
	var end [2 * gcmBlockSize]byte
	element{uint64(len(a)) * 8, uint64(len(b)) * 8}.put((*[gcmBlockSize]byte)(end[gcmBlockSize:]))
	if rest := k.absorb(&y, b); len(rest) > 0 {
		copy(end[:], rest)
		ghashAsm(k, &y, &end[0], 2)
	} else {
		ghashAsm(k, &y, &end[gcmBlockSize], 1)
	}
	return y
}

// useAsm is false only in tests. No setting clears it, because the portable
// GHASH of Go 1.26 indexes tables by secrets.
var useAsm = true

func init() { impl.Register("gcm", "GOPPC", &useAsm) }

func checkGenericIsExpected() {
	if useAsm {
		panic("gcm: internal error: using the portable implementation")
	}
}

const ghashIsReplaced = true

// replacedGHASH is ghash for crypto/cipher's GCM over any other cipher.Block,
// which may well be AES in a wrapper.
func replacedGHASH(out, h *[gcmBlockSize]byte, inputs [][]byte) {
	if !useAsm {
		ghash(out, h, inputs...)
		return
	}
	var k ghashKey
	var y element
	k.init(elementOf(h))
	for _, input := range inputs {
		k.absorbPadded(&y, input)
	}
	y.put(out)
}

type gcmPlatformData struct {
	hashKey ghashKey
}

func initGCM(g *GCM) {
	var h [gcmBlockSize]byte
	aes.EncryptBlockInternal(&g.cipher, h[:], h[:])
	g.hashKey.init(elementOf(&h))
}

// firstCounter returns J₀ of SP 800-38D, Section 7.1.
func firstCounter(g *GCM, nonce []byte) element {
	if len(nonce) == gcmStandardNonceSize {
		return element{byteorder.BEUint64(nonce), uint64(byteorder.BEUint32(nonce[8:]))<<32 | 1}
	}
	return g.hashKey.sum(nil, nonce)
}

// A keyStream is that of one message. Its first block masks the tag, and the
// rest of the first batch comes with that at little cost.
type keyStream struct {
	first element
	head  [aes.BatchSize]byte
}

func (s *keyStream) init(g *GCM, nonce []byte) {
	s.first = firstCounter(g, nonce)
	aes.XORKeyStream32(&g.cipher, s.head[:], s.head[:], s.first.hi, s.first.lo)
}

func (s *keyStream) xor(g *GCM, dst, src []byte) {
	n := 0
	if aes.BatchSize > gcmBlockSize {
		n = subtle.XORBytes(dst, src, s.head[gcmBlockSize:])
	}
	if n < len(src) {
		aes.XORKeyStream32(&g.cipher, dst[n:], src[n:], s.first.hi, aes.Add32(s.first.lo, aes.BatchSize/gcmBlockSize))
	}
}

func (s *keyStream) computeTag(tag *[gcmTagSize]byte, g *GCM, ciphertext, data []byte) {
	sum, mask := g.hashKey.sum(data, ciphertext), elementOf((*[gcmBlockSize]byte)(s.head[:]))
	element{sum.hi ^ mask.hi, sum.lo ^ mask.lo}.put(tag)
}

func seal(out []byte, g *GCM, nonce, plaintext, data []byte) {
	if !useAsm {
		sealGeneric(out, g, nonce, plaintext, data)
		return
	}
	var stream keyStream
	stream.init(g, nonce)
	stream.xor(g, out, plaintext)

	var tag [gcmTagSize]byte
	stream.computeTag(&tag, g, out[:len(plaintext)], data)
	copy(out[len(plaintext):], tag[:])
}

func open(out []byte, g *GCM, nonce, ciphertext, data []byte) error {
	if !useAsm {
		return openGeneric(out, g, nonce, ciphertext, data)
	}
	var stream keyStream
	stream.init(g, nonce)
	ciphertext, tag := ciphertext[:len(ciphertext)-g.tagSize], ciphertext[len(ciphertext)-g.tagSize:]

	var expected [gcmTagSize]byte
	stream.computeTag(&expected, g, ciphertext, data)
	if subtle.ConstantTimeCompare(expected[:g.tagSize], tag) != 1 {
		return errOpen
	}
	stream.xor(g, out, ciphertext)
	return nil
}
