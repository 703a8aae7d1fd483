// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of Count for long inputs.

#define VC	V0	// the byte counted, in every byte
#define SUMS	V1	// four words that add up to minus the count
#define ZERO	V2
#define ALL	V3
#define VX	V4
#define VY	V5
#define VZ	V6
#define INSIDE	V7	// marks the bytes of a quadword that belong to the input

// The assembler lacks these two. The operands are vector register numbers.
#define VSUM4SBS(a, b, t)	WORD $(4<<26 | t<<21 | a<<16 | b<<11 | 1800)
#define VSUMSWS(a, b, t)	WORD $(4<<26 | t<<21 | a<<16 | b<<11 | 1928)
#define ADD_VX_TO_SUMS	VSUM4SBS(4, 1, 1)
#define FOLD_SUMS	VSUMSWS(1, 2, 1)	// into its last word

// MATCH sets each byte of v to -1 if that byte at addr is C, and to 0 otherwise.
#define MATCH(addr, v) \
	LVX	addr, v; \
	VCMPEQUB	v, VC, v

// MATCH2 adds the matches at P+i and P+j to VX.
#define MATCH2(i, j) \
	MATCH((P)(i), VY); \
	MATCH((P)(j), VZ); \
	VADDUBM	VX, VY, VX; \
	VADDUBM	VX, VZ, VX

long:
	IF_LONG(N, TMP, insteps)	// which also keeps SUMS from saturating
	ADD	N, S, END
	SET_SPLATS
	SPLAT_ROW(C, TMP)
	LVX	(SPLATS)(TMP), VC
	VSPLTISB	$0, ZERO
	VSPLTISB	$0, SUMS
	VSPLTISB	$-1, ALL

	// The first and the last quadword, less the bytes outside the input.
	MATCH((S)(R0), VX)
	LVSR	(S)(R0), INSIDE
	VPERM	ZERO, ALL, INSIDE, INSIDE
	VAND	VX, INSIDE, VX
	ADD	$-1, END, LEFT
	MATCH((LEFT)(R0), VY)
	NEG	END, TMP
	LVSL	(TMP)(R0), INSIDE
	VPERM	ALL, ZERO, INSIDE, INSIDE
	VAND	VY, INSIDE, VY
	VADDUBM	VX, VY, VX
	ADD_VX_TO_SUMS

	ADD	$16, S, P
	ALIGN_DOWN(P, P)
	SUB	P, LEFT
	SRD	$4, LEFT
	SRDCC	$3, LEFT, TMP
	BEQ	few
	MOVD	TMP, CTR
	SET_I1_TO_I3
	SET_I4_TO_I7
by8:
	MATCH((P)(R0), VX)
	MATCH((P)(I1), VY)
	VADDUBM	VX, VY, VX
	MATCH2(I2, I3)
	MATCH2(I4, I5)
	MATCH2(I6, I7)
	ADD_VX_TO_SUMS
	ADD	$128, P
	BDNZ	by8
	ANDCC	$7, LEFT
	BEQ	fold
few:
	MOVD	LEFT, CTR
by1:
	MATCH((P)(R0), VX)
	ADD_VX_TO_SUMS
	ADD	$16, P
	BDNZ	by1
fold:
	// The sum passes through the caller's spill slot for the first argument.
	// stvewx picks its word by address, so all four must hold it.
	FOLD_SUMS
	VSPLTW	$3, SUMS, SUMS
	MOVD	$s_base+0(FP), TMP
	STVEWX	SUMS, (TMP)(R0)
	MOVW	(TMP), X
	NEG	X, R3
	RET
