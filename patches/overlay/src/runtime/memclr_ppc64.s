// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "textflag.h"

// See memclrNoHeapPointers Go doc for important implementation constraints,
// and memmove_ppc64.s for why these stores clear a pointer whole.

#define PTR	R3
#define N	R4
#define END	R5	// one past the last byte
#define TMP	R6
#define ZERO	V0
#define I1	R7	// I1 to I7: that many quadwords
#define I2	R8
#define I3	R9
#define I4	R10
#define I5	R11
#define I6	R12
#define I7	R14
#define LOG	R15	// zeroBlockLog

// The least size at which dcbz repays its set-up.
#ifdef GOPPC64_noaltivec
#define BLOCKS_FROM	512
#else
#define BLOCKS_FROM	1536
#endif

#define CLEAR_ENDS(off) \
	MOVD	R0, (off)(PTR); \
	MOVD	R0, (-8-off)(END)

// CLEAR16 clears the aligned quadword at PTR+off. Register i holds off.
#ifdef GOPPC64_noaltivec
#define CLEAR16(off, i) \
	MOVD	R0, (off)(PTR); \
	MOVD	R0, (off+8)(PTR)
#else
#define CLEAR16(off, i)	STVX ZERO, (PTR)(i)
#endif

#define CLEAR112 \
	CLEAR16(0, R0); \
	CLEAR16(16, I1); \
	CLEAR16(32, I2); \
	CLEAR16(48, I3); \
	CLEAR16(64, I4); \
	CLEAR16(80, I5); \
	CLEAR16(96, I6)

// func memclrNoHeapPointers(ptr unsafe.Pointer, n uintptr)
TEXT runtime·memclrNoHeapPointers<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-16
	CMPU	N, $8
	ADD	N, PTR, END
	BLT	under8

	// Up to 128 bytes are cleared from both ends inward.
	CLEAR_ENDS(0)
	CMPU	N, $16
	BLE	CR0, LR
	CLEAR_ENDS(8)
	CMPU	N, $128
	BGT	long
	CMPU	N, $32
	BLE	CR0, LR
	CLEAR_ENDS(16)
	CLEAR_ENDS(24)
	CMPU	N, $64
	BLE	CR0, LR
	CLEAR_ENDS(32)
	CLEAR_ENDS(40)
	CLEAR_ENDS(48)
	CLEAR_ENDS(56)
	RET

under8:
	CMPU	N, $4
	BLT	under4
	MOVW	R0, (PTR)
	MOVW	R0, -4(END)
	RET

under4:
	CMPU	N, $1
	BLT	CR0, LR
	MOVB	R0, (PTR)
	BEQ	CR0, LR
	MOVH	R0, -2(END)
	RET

long:
	// 16 bytes at each end are clear. That leaves the aligned quadwords, of
	// which there are at least seven.
	ADD	$15, PTR
	RLDICR	$0, PTR, $59, PTR
	RLDICR	$0, END, $59, END
#ifndef GOPPC64_noaltivec
	VSPLTISB	$0, ZERO
	MOVD	$16, I1
	MOVD	$32, I2
	MOVD	$48, I3
	MOVD	$64, I4
	MOVD	$80, I5
	MOVD	$96, I6
	MOVD	$112, I7
#endif
	SUB	PTR, END, N
	SRDCC	$7, N, TMP
	BEQ	last112
	CMPU	N, $BLOCKS_FROM
	BGE	blocks
stores:
	MOVD	TMP, CTR
by128:
	CLEAR112
	CLEAR16(112, I7)
	ADD	$128, PTR
	BDNZ	by128
	CMP	PTR, END
	BEQ	CR0, LR
last112:
	ADD	$-112, END, PTR
	CLEAR112
	RET

blocks:
	MOVBZ	zeroBlockLog<>(SB), LOG
	CMP	LOG, $0
	BEQ	stores
	// Stores clear what lies outside the aligned 128-byte blocks.
	CLEAR112
	ADD	$127, PTR, TMP
	ADD	$-112, END, PTR
	CLEAR112
	RLDICR	$0, TMP, $56, PTR
	RLDICR	$0, END, $56, END
	BR	zeroBlocks_ppcguarded<>(SB)

// One dcbz clears 1<<zeroBlockLog bytes. That differs between these cores, and
// between a core and its emulator, and AT_DCACHEBSIZE can be wrong about it.
// It is 0, and dcbz is not used, unless the size is measured as 32, 64 or 128.
GLOBL	zeroBlockLog<>(SB), NOPTR, $1

// zeroBlocks clears from PTR to END, which are multiples of 128.
TEXT zeroBlocks_ppcguarded<>(SB), NOSPLIT|NOFRAME, $0-0
	SUB	PTR, END, N
	MOVD	$1, I1
	SLD	LOG, I1
	SRD	LOG, N
	SRDCC	$3, N, TMP
	BEQ	rest
	MOVD	TMP, CTR
	ADD	I1, I1, I2
	ADD	I1, I2, I3
	ADD	I2, I2, I4
	ADD	I2, I3, I5
	ADD	I3, I3, I6
	ADD	I3, I4, I7
	ADD	I4, I4, TMP
by8:
	DCBZ	(PTR)
	DCBZ	(PTR)(I1)
	DCBZ	(PTR)(I2)
	DCBZ	(PTR)(I3)
	DCBZ	(PTR)(I4)
	DCBZ	(PTR)(I5)
	DCBZ	(PTR)(I6)
	DCBZ	(PTR)(I7)
	ADD	TMP, PTR
	BDNZ	by8
rest:
	ANDCC	$7, N
	BEQ	CR0, LR
	MOVD	N, CTR
by1:
	DCBZ	(PTR)
	ADD	I1, PTR
	BDNZ	by1
	RET

// measureZeroBlock sets zeroBlockLog, by how much of a filled buffer one dcbz
// clears. It is called once at start-up, and changes only R5 to R8.
#define SAMPLE	256	// more than any size that is used
TEXT runtime·measureZeroBlock_ppcguarded(SB), NOSPLIT|NOFRAME, $0-0
	MOVD	$sample<>+4095(SB), R5
	RLDICR	$0, R5, $51, R5
	MOVD	$0, R6
fill:
	MOVD	R5, (R5)(R6)
	ADD	$8, R6
	CMP	R6, $SAMPLE
	BNE	fill
	DCBZ	(R5)
	MOVD	$5, R7
try:
	// The size is 1<<R7 if the zeros end just there.
	MOVD	$1, R6
	SLD	R7, R6
	ADD	R5, R6
	MOVD	-8(R6), R8
	CMP	R8, $0
	BNE	CR0, LR
	MOVD	(R6), R8
	CMP	R8, $0
	BNE	found
	ADD	$1, R7
	CMP	R7, $7
	BLE	try
	RET
found:
	MOVB	R7, zeroBlockLog<>(SB)
	RET

// It holds an aligned page, so that a dcbz of any size stays inside.
GLOBL	sample<>(SB), NOPTR, $8192
