// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package aes

// This file joins the package to the assembly for CPUs without vcipher. The
// AltiVec and the scalar version implement the same five routines, and each
// has its own expandKey and its own encoding of the round keys.
//
// The routines take any alignment, and dst may equal src. blocks is positive.

//go:noescape
func encryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)

//go:noescape
func decryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)

//go:noescape
func cbcEncryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)

//go:noescape
func cbcDecryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)

// ctr32Asm counts in the low 32 bits of lo only.
//
//go:noescape
func ctr32Asm(c *blockExpanded, dst, src *byte, blocks int, hi, lo uint64)

// maxAsmSize bounds one run of assembly, which cannot be preempted. Longer
// inputs are split by recursion, since a call is where the goroutine yields.
const maxAsmSize = 16 << 10

type block struct {
	blockExpanded

	// keyStream is the latest block of key stream. Only a CTR uses it, in its
	// own copy of the Block.
	keyStream [BlockSize]byte
}

func checkGenericIsExpected() {}

func newBlock(c *Block, key []byte) *Block {
	expandKey(&c.blockExpanded, key)
	return c
}

func encryptBlock(c *Block, dst, src []byte) {
	encryptAsm(&c.blockExpanded, (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
}

func decryptBlock(c *Block, dst, src []byte) {
	decryptAsm(&c.blockExpanded, (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
}

func cryptBlocksEnc(b *Block, civ *[BlockSize]byte, dst, src []byte) {
	for ; len(src) > maxAsmSize; dst, src = dst[maxAsmSize:], src[maxAsmSize:] {
		cryptBlocksEnc(b, civ, dst, src[:maxAsmSize])
	}
	cbcEncryptAsm(&b.blockExpanded, &dst[0], &src[0], len(src)/BlockSize, civ)
}

func cryptBlocksDec(b *Block, civ *[BlockSize]byte, dst, src []byte) {
	for ; len(src) > maxAsmSize; dst, src = dst[maxAsmSize:], src[maxAsmSize:] {
		cryptBlocksDec(b, civ, dst, src[:maxAsmSize])
	}
	cbcDecryptAsm(&b.blockExpanded, &dst[0], &src[0], len(src)/BlockSize, civ)
}
