// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package aes

import "crypto/internal/impl"

// This file joins the package to the code for CPUs without vcipher. The AltiVec
// and the bitsliced version each supply BatchSize, slicedKeys, and the methods
// expandKey, encrypt, decrypt, encryptCBC, decryptCBC and xorCTR32 of block.
//
// The methods take any alignment, and dst may equal src. For CBC, src is not empty.

// useAsm is false only in tests. No setting clears it, because the portable
// code indexes tables by secrets.
var useAsm = true

func init() { impl.Register("aes", "GOPPC", &useAsm) }

func checkGenericIsExpected() {
	if useAsm {
		panic("crypto/aes: internal error: using the variable-time implementation")
	}
}

// maxAsmSize bounds one run of assembly, which cannot be preempted. Longer
// inputs are split by recursion, since a call is where the goroutine yields.
const maxAsmSize = 16 << 10

type block struct {
	blockExpanded
	//lint:ignore U1000 it is empty with AltiVec
	sliced slicedKeys

	// keyStream is the latest batch of key stream. Only a CTR uses it, in its
	// own copy of the Block.
	keyStream [BatchSize]byte
}

func newBlock(c *Block, key []byte) *Block {
	if useAsm {
		c.rounds = len(key)/4 + 6
		c.expandKey(key)
	} else {
		newBlockExpanded(&c.blockExpanded, key)
	}
	return c
}

func encryptBlock(c *Block, dst, src []byte) {
	if useAsm {
		c.encrypt((*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
	} else {
		encryptBlockGeneric(&c.blockExpanded, dst, src)
	}
}

func decryptBlock(c *Block, dst, src []byte) {
	if useAsm {
		c.decrypt((*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
	} else {
		decryptBlockGeneric(&c.blockExpanded, dst, src)
	}
}

func cryptBlocksEnc(b *Block, civ *[BlockSize]byte, dst, src []byte) {
	if !useAsm {
		cryptBlocksEncGeneric(b, civ, dst, src)
		return
	}
	for ; len(src) > maxAsmSize; dst, src = dst[maxAsmSize:], src[maxAsmSize:] {
		cryptBlocksEnc(b, civ, dst, src[:maxAsmSize])
	}
	b.encryptCBC(civ, dst, src)
}

func cryptBlocksDec(b *Block, civ *[BlockSize]byte, dst, src []byte) {
	if !useAsm {
		cryptBlocksDecGeneric(b, civ, dst, src)
		return
	}
	for ; len(src) > maxAsmSize; dst, src = dst[maxAsmSize:], src[maxAsmSize:] {
		cryptBlocksDec(b, civ, dst, src[:maxAsmSize])
	}
	b.decryptCBC(civ, dst, src)
}
