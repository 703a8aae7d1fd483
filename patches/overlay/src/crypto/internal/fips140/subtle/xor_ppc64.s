// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

#include "go_asm.h"
#include "textflag.h"

// dst may be a or b. So the bytes at both ends, whose stores overlap others,
// are computed before anything is stored.

#define DST	R3
#define A	R4
#define B	R5
#define N	R6
#define DEND	R7	// one past dst
#define AEND	R8
#define BEND	R9
#define TMP	R10
#define H0	R11	// H0 and H1: the first 16 bytes of the result
#define H1	R12
#define T0	R14	// T1 and T0: its last 16 bytes
#define T1	R15
#define TO	R16	// next chunk to store, aligned
#define I1	R17	// I1 to I3: that many chunks
#define I2	R18
#define I3	R19

// A chunk is the widest unit that the CPU can move.
#ifdef GOPPC64_noaltivec
#define LOGCHUNK	3
#define LOAD	MOVD
#define STORE	MOVD
#define COMBINE	XOR
#define X	R20
#define Y	R21
#else
#define LOGCHUNK	4
#define LOAD	LVX
#define STORE	STVX
#define COMBINE	VXOR
#define X	V6
#define Y	V7
#endif
#define CHUNK	(1<<LOGCHUNK)

// XOR_ENDS computes the units that lie off bytes from the head and whose start
// lies back bytes from the end.
#define XOR_ENDS(load, off, back, head, tail) \
	load	(off)(A), head; \
	load	(off)(B), TMP; \
	XOR	TMP, head; \
	load	(-back)(AEND), tail; \
	load	(-back)(BEND), TMP; \
	XOR	TMP, tail

// ALIGNED does the chunk at index i.
#define ALIGNED(i, aprev, anext, bprev, bnext) \
	LOAD	(A)(i), X; \
	LOAD	(B)(i), Y; \
	COMBINE	X, Y, X; \
	STORE	X, (TO)(i)

#define ADVANCE(chunks) \
	ADD	$(chunks*CHUNK), A; \
	ADD	$(chunks*CHUNK), B; \
	ADD	$(chunks*CHUNK), TO

#define PAIR(step, i, j) \
	step(i, AEVEN, AODD, BEVEN, BODD); \
	step(j, AODD, AEVEN, BODD, BEVEN)

// WALK applies step to the whole chunks in N bytes. Its last three arguments
// name its labels.
#define WALK(step, by4, by2, by1) \
	SRDCC	$(LOGCHUNK+2), N, TMP; \
	BEQ	by2; \
	MOVD	TMP, CTR; \
	SRDCC	$const_logLongInput, N, TMP; \
	BNE	insteps; \
	MOVD	$(2*CHUNK), I2; \
	MOVD	$(3*CHUNK), I3; \
by4: \
	PAIR(step, R0, I1); \
	PAIR(step, I2, I3); \
	ADVANCE(4); \
	BDNZ	by4; \
by2: \
	ANDCC	$(2*CHUNK), N, TMP; \
	BEQ	by1; \
	PAIR(step, R0, I1); \
	ADVANCE(2); \
by1: \
	ANDCC	$CHUNK, N, TMP; \
	BEQ	ends32; \
	step(R0, AEVEN, AODD, BEVEN, BODD)

// func xorBytes(dst, a, b *byte, n int)
TEXT ·xorBytes(SB), NOSPLIT, $0-32
	MOVD	dst+0(FP), DST
	MOVD	a+8(FP), A
	MOVD	b+16(FP), B
	MOVD	n+24(FP), N
	CMPU	N, $8
	ADD	N, DST, DEND
	ADD	N, A, AEND
	ADD	N, B, BEND
	BLT	under8
	XOR_ENDS(MOVD, 0, 8, H0, T0)
	CMPU	N, $16
	BLE	ends16
	XOR_ENDS(MOVD, 8, 16, H1, T1)
	CMPU	N, $32
	BLE	ends32

	ADD	$16, DST, TO
	RLDICR	$0, TO, $(63-LOGCHUNK), TO
	SUB	TO, DEND, N
	ADD	$-1, N	// a last whole chunk is part of the tail
	SUB	DST, TO, TMP
	ADD	TMP, A
	ADD	TMP, B
	MOVD	$CHUNK, I1
#ifndef GOPPC64_noaltivec
	OR	A, B, TMP
	ANDCC	$15, TMP
	BNE	shifted
#endif
	WALK(ALIGNED, aligned4, aligned2, aligned1)
ends32:
	MOVD	H1, 8(DST)
	MOVD	T1, -16(DEND)
ends16:
	MOVD	H0, (DST)
	MOVD	T0, -8(DEND)
	RET

insteps:
	RET	·xorInSteps(SB)

under8:
	CMPU	N, $4
	BLT	under4
	XOR_ENDS(MOVWZ, 0, 4, H0, T0)
	MOVW	H0, (DST)
	MOVW	T0, -4(DEND)
	RET
under4:
	CMPU	N, $1
	BLT	CR0, LR
	BEQ	one
	XOR_ENDS(MOVHZ, 0, 2, H0, T0)
	MOVH	H0, (DST)
	MOVH	T0, -2(DEND)
	RET
one:
	XOR_ENDS(MOVBZ, 0, 1, H0, T0)
	MOVB	H0, (DST)
	RET

#ifndef GOPPC64_noaltivec
#include "xor_altivec_ppc64.h"
#endif
