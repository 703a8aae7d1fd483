// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "textflag.h"

// See memclrNoHeapPointers Go doc for important implementation constraints,
// and memmove_ppc64.s for why these stores clear a pointer whole.
//
// There is no dcbz here: the size of the block that it clears differs between
// these cores, and between a core and its emulator.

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
