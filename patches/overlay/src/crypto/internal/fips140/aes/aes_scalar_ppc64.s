// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.noaltivec && !purego

#include "go_asm.h"
#include "textflag.h"

// AES for CPUs without AltiVec, on the tables and the key schedule of the
// portable code. Like that code, it loads from addresses that depend on secrets.

#define BLOCK	R3
#define DST	R4
#define SRC	R5
#define COUNT	R6	// blocks left
#define KEY	R7	// walks through the schedule
#define PAIRS	R8	// rounds / 2
#define TABLE0	R9	// te0 to te3, or td0 to td3
#define TABLE1	R10
#define TABLE2	R11
#define TABLE3	R12
#define SBOX	R14

// The state's columns go from S to T and back. Their upper halves are ignored.
#define S0	R15
#define S1	R16
#define S2	R17
#define S3	R18
#define T0	R19
#define T1	R20
#define T2	R21
#define T3	R22

#define W0	R23	// temporaries
#define W1	R24
#define W2	R25
#define W3	R26

#define HI	R27	// the counter, or the previous ciphertext block
#define LO	R28
#define IV	R29

// COLUMN makes one column of a full round from one byte of each of a to d.
#define COLUMN(a, b, c, d, key, out) \
	RLWNM	$10, a, $22, $29, W0; \
	RLWNM	$18, b, $22, $29, W1; \
	RLWNM	$26, c, $22, $29, W2; \
	RLWNM	$2, d, $22, $29, W3; \
	MOVWZ	(TABLE0)(W0), W0; \
	MOVWZ	(TABLE1)(W1), W1; \
	MOVWZ	(TABLE2)(W2), W2; \
	MOVWZ	(TABLE3)(W3), W3; \
	MOVWZ	(key)(KEY), out; \
	XOR	W1, W0; \
	XOR	W3, W2; \
	XOR	W0, out; \
	XOR	W2, out

#define LAST_COLUMN(a, b, c, d, key, out) \
	RLWNM	$8, a, $24, $31, W0; \
	RLWNM	$16, b, $24, $31, W1; \
	RLWNM	$24, c, $24, $31, W2; \
	RLWNM	$0, d, $24, $31, W3; \
	MOVBZ	(SBOX)(W3), W3; \
	MOVBZ	(SBOX)(W0), W0; \
	MOVBZ	(SBOX)(W1), W1; \
	MOVBZ	(SBOX)(W2), W2; \
	MOVWZ	(key)(KEY), out; \
	RLWMI	$24, W0, $0, $7, W3; \
	RLWMI	$16, W1, $8, $15, W3; \
	RLWMI	$8, W2, $16, $23, W3; \
	XOR	W3, out

// The two directions differ in which way the rows shift.
#define FORWARD(column, key, a, b, c, d, w, x, y, z) \
	column(a, b, c, d, key, w); \
	column(b, c, d, a, key+4, x); \
	column(c, d, a, b, key+8, y); \
	column(d, a, b, c, key+12, z)

#define BACKWARD(column, key, a, b, c, d, w, x, y, z) \
	column(a, d, c, b, key, w); \
	column(b, a, d, c, key+4, x); \
	column(c, b, a, d, key+8, y); \
	column(d, c, b, a, key+12, z)

// CIPHER takes a block in the doublewords hi and lo, and returns it in S1 and
// S3. Its loop holds two rounds and is entered between them.
#define CIPHER(round, schedule, hi, lo) \
	MOVD	(schedule)(BLOCK), W0; \
	MOVD	(schedule+8)(BLOCK), W1; \
	ADD	$(schedule), BLOCK, KEY; \
	MOVD	PAIRS, CTR; \
	XOR	hi, W0, S1; \
	XOR	lo, W1, S3; \
	SRD	$32, S1, S0; \
	SRD	$32, S3, S2; \
	BR	enter; \
rounds: \
	round(COLUMN, 0, T0, T1, T2, T3, S0, S1, S2, S3); \
enter: \
	round(COLUMN, 16, S0, S1, S2, S3, T0, T1, T2, T3); \
	ADD	$32, KEY; \
	BDNZ	rounds; \
	round(LAST_COLUMN, 0, T0, T1, T2, T3, S0, S1, S2, S3); \
	RLDIMI	$32, S0, $0, S1; \
	RLDIMI	$32, S2, $0, S3

#define ENCRYPT(hi, lo)	CIPHER(FORWARD, blockExpanded_enc, hi, lo)
#define DECRYPT(hi, lo)	CIPHER(BACKWARD, blockExpanded_dec, hi, lo)

#define SET_UP(t0, t1, t2, t3, sbox) \
	MOVD	blockExpanded_rounds(BLOCK), PAIRS; \
	MOVD	$t0(SB), TABLE0; \
	MOVD	$t1(SB), TABLE1; \
	MOVD	$t2(SB), TABLE2; \
	MOVD	$t3(SB), TABLE3; \
	MOVD	$sbox(SB), SBOX; \
	SRD	$1, PAIRS

#define SET_UP_ENCRYPT	SET_UP(·te0, ·te1, ·te2, ·te3, ·sbox0)
#define SET_UP_DECRYPT	SET_UP(·td0, ·td1, ·td2, ·td3, ·sbox1)

#define LOAD(p, hi, lo)		MOVD 0(p), hi; MOVD 8(p), lo
#define STORE(hi, lo, p)	MOVD hi, 0(p); MOVD lo, 8(p)

// NEXT stores the block in S1 and S3, and repeats if another is left.
#define NEXT(loop) \
	STORE(S1, S3, DST); \
	ADDCCC	$-1, COUNT; \
	ADD	$16, SRC; \
	ADD	$16, DST; \
	BNE	loop

// func encryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)
TEXT ·encryptAsm(SB), NOSPLIT, $0-24
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	SET_UP_ENCRYPT
	LOAD(SRC, S1, S3)
	ENCRYPT(S1, S3)
	STORE(S1, S3, DST)
	RET

// func decryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)
TEXT ·decryptAsm(SB), NOSPLIT, $0-24
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	SET_UP_DECRYPT
	LOAD(SRC, S1, S3)
	DECRYPT(S1, S3)
	STORE(S1, S3, DST)
	RET

// func cbcEncryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)
TEXT ·cbcEncryptAsm(SB), NOSPLIT, $0-40
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	MOVD	blocks+24(FP), COUNT
	MOVD	iv+32(FP), IV
	SET_UP_ENCRYPT
	LOAD(IV, S1, S3)

one:
	LOAD(SRC, HI, LO)
	XOR	HI, S1
	XOR	LO, S3
	ENCRYPT(S1, S3)
	NEXT(one)

	STORE(S1, S3, IV)
	RET

// func cbcDecryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)
TEXT ·cbcDecryptAsm(SB), NOSPLIT, $0-40
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	MOVD	blocks+24(FP), COUNT
	MOVD	iv+32(FP), IV
	SET_UP_DECRYPT
	LOAD(IV, HI, LO)

one:
	LOAD(SRC, S1, S3)
	DECRYPT(S1, S3)
	XOR	HI, S1
	XOR	LO, S3
	LOAD(SRC, HI, LO)
	NEXT(one)

	STORE(HI, LO, IV)
	RET

// func ctr32Asm(c *blockExpanded, dst, src *byte, blocks int, hi, lo uint64)
TEXT ·ctr32Asm(SB), NOSPLIT, $0-48
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	MOVD	blocks+24(FP), COUNT
	MOVD	hi+32(FP), HI
	MOVD	lo+40(FP), LO
	SET_UP_ENCRYPT

one:
	ENCRYPT(HI, LO)
	LOAD(SRC, W0, W1)
	ADD	$1, LO, W2
	RLWMI	$0, W2, $0, $31, LO	// keeps the upper word
	XOR	W0, S1
	XOR	W1, S3
	NEXT(one)
	RET
