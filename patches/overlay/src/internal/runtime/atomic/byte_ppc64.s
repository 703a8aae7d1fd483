// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nolbarx

#include "textflag.h"

// The byte operations, for cores that can reserve nothing less than a word.
// Their barriers are those of the versions in atomic_ppc64x.s.

#define WORDPTR	R3
#define VAL	R4
#define SHIFT	R5	// bits of the word below the byte
#define OLDWORD	R6
#define OLD	R7	// in its low byte
#define NEW	R8	// in its low byte

// UPDATE stores the NEW that compute makes of OLD. It flips just the bits that
// differ, so the other three bytes keep their values.
#define UPDATE(compute) \
	MOVD	ptr+0(FP), WORDPTR \
	RLWNM	$3, WORDPTR, $27, $28, SHIFT \
	XOR	$24, SHIFT \
	RLDICR	$0, WORDPTR, $61, WORDPTR \
	LWSYNC \
again: \
	LWAR	(WORDPTR), OLDWORD \
	SRW	SHIFT, OLDWORD, OLD \
	compute \
	XOR	OLD, NEW \
	MOVBZ	NEW, NEW \
	SLW	SHIFT, NEW \
	XOR	OLDWORD, NEW \
	STWCCC	NEW, (WORDPTR) \
	BNE	again

#define REPLACE	MOVD VAL, NEW
#define SET	OR VAL, OLD, NEW
#define KEEP	AND VAL, OLD, NEW

// func Xchg8(ptr *uint8, new uint8) uint8
TEXT ·Xchg8(SB), NOSPLIT, $0-17
	MOVBZ	new+8(FP), VAL
	UPDATE(REPLACE)
	ISYNC
	MOVB	OLD, ret+16(FP)
	RET

// func Or8(ptr *uint8, val uint8)
TEXT ·Or8(SB), NOSPLIT, $0-9
	MOVBZ	val+8(FP), VAL
	UPDATE(SET)
	LWSYNC
	RET

// func And8(ptr *uint8, val uint8)
TEXT ·And8(SB), NOSPLIT, $0-9
	MOVBZ	val+8(FP), VAL
	UPDATE(KEEP)
	LWSYNC
	RET
