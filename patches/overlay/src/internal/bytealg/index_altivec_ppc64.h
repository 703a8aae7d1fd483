// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of Index that skips stretches without a candidate.

#define SPAN15	R24	// SPAN+15
#define SPAN31	R25	// SPAN+31

#define VFIRST	V0
#define VLAST	V1
#define VOTHER	V2	// any byte but the last
#define SHIFT	V3	// picks the 16 bytes at P+SPAN out of EVEN and ODD
#define EVEN	V4
#define ODD	V5
#define VX	V6
#define VY	V7

// SKIP16 goes to hit if there is a candidate among the 16 positions from P+i.
#define SKIP16(i, span, prev, cur, hit) \
	LVX	(P)(i), VX; \
	LVX	(P)(span), cur; \
	VCMPEQUB	VX, VFIRST, VX; \
	VPERM	prev, cur, SHIFT, VY; \
	VSEL	VOTHER, VY, VX, VY; \
	VCMPEQUBCC	VY, VLAST, VY; \
	BNE	CR6, hit

long:
	LVX	(SPLATS)(FIRSTROW), VFIRST
	LVX	(SPLATS)(LASTROW), VLAST
	VNOR	VLAST, VLAST, VOTHER
	// With lvsr of the negated offset, an offset of 0 selects the second
	// quadword of a pair, so no quadword is loaded before it is needed.
	NEG	SPAN, TMP
	LVSR	(TMP)(R0), SHIFT
	MOVD	$16, I1
	ADD	$15, SPAN, SPAN15
	ADD	$31, SPAN, SPAN31
	// Trying the first 16 positions as words lets skip round P down.
try16:
	ADD	$8, P, STOP
	BR	by8

skip:
	ALIGN_DOWN(P, P)
	SUB	P, LIMIT, TMP
	SRDCC	$5, TMP
	BEQ	under32
	MOVD	TMP, CTR
	ADD	$-1, SPAN, TMP
	LVX	(P)(TMP), EVEN
by32:
	SKIP16(R0, SPAN15, EVEN, ODD, try16)
	SKIP16(I1, SPAN31, ODD, EVEN, second)
	ADD	$32, P
	BDNZ	by32
under32:
	ADD	$-8, LIMIT, STOP
	ADD	$-8, P
	BR	advance
second:
	ADD	$16, P
	BR	try16
