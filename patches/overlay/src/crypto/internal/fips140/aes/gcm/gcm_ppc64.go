// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package gcm

import (
	"crypto/internal/fips140/aes"
	"crypto/internal/fips140/subtle"
	"crypto/internal/fips140deps/byteorder"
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

// sum returns the GHASH of a and b, each padded, and of their lengths.
func (k *ghashKey) sum(a, b []byte) (y element) {
	if rest := k.absorb(&y, a); len(rest) > 0 {
		var padded [gcmBlockSize]byte
		copy(padded[:], rest)
		ghashAsm(k, &y, &padded[0], 1)
	}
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

//lint:ignore U1000 gcm_generic.go does not compile without it
func checkGenericIsExpected() {}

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

func computeTag(tag *[gcmTagSize]byte, g *GCM, first element, ciphertext, data []byte) {
	g.hashKey.sum(data, ciphertext).put(tag)
	aes.XORKeyStream32(&g.cipher, tag[:], tag[:], first.hi, first.lo)
}

func seal(out []byte, g *GCM, nonce, plaintext, data []byte) {
	first := firstCounter(g, nonce)
	aes.XORKeyStream32(&g.cipher, out, plaintext, first.hi, aes.Add32(first.lo, 1))

	var tag [gcmTagSize]byte
	computeTag(&tag, g, first, out[:len(plaintext)], data)
	copy(out[len(plaintext):], tag[:])
}

func open(out []byte, g *GCM, nonce, ciphertext, data []byte) error {
	first := firstCounter(g, nonce)
	ciphertext, tag := ciphertext[:len(ciphertext)-g.tagSize], ciphertext[len(ciphertext)-g.tagSize:]

	var expected [gcmTagSize]byte
	computeTag(&expected, g, first, ciphertext, data)
	if subtle.ConstantTimeCompare(expected[:g.tagSize], tag) != 1 {
		return errOpen
	}
	aes.XORKeyStream32(&g.cipher, out, ciphertext, first.hi, aes.Add32(first.lo, 1))
	return nil
}
