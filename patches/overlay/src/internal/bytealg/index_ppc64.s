// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"
#include "scan_ppc64.h"

// A position is a candidate if the first and the last byte of the needle match
// there. Integer code finds the candidates among 8 positions at a time and
// checks each. Vector code only skips stretches that have none.

#define S	R3
#define N	R4
#define NEEDLE	R5
#define M	R6	// length of the needle
#define P	R7	// first of the positions being tried
#define LIMIT	R8	// one past the last position
#define STOP	R9	// the integer loop runs while P <= STOP
#define FIRST	R10	// the needle's first byte, in every byte
#define LAST	R11	// the needle's last byte, in every byte
#define SPAN	R12	// M-1
#define X	R14
#define Y	R15
#define MASK	R16	// candidates from P on that are still to be checked
#define AT	R17	// the candidate being checked
#define TMP	R18
#define TOP	R19	// the highest bit
#define FIRSTROW	R22	// of FIRST and LAST in SPLATS
#define LASTROW	R23

// The vector code is set up only for this many positions or more.
#define VECTOR_MIN	64

// CHECK goes to next unless the candidate and the needle agree at index i.
#define CHECK(load, i) \
	load	(AT)(i), X; \
	load	(NEEDLE)(i), Y; \
	CMPU	X, Y; \
	BNE	next

// func Index(a, b []byte) int
TEXT ·Index<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-56
	MOVD	R6, NEEDLE
	MOVD	R7, M
	BR	·IndexString<ABIInternal>(SB)

// func IndexString(a, b string) int
TEXT ·IndexString<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-40
	ADD	$-1, M, SPAN
	SUBCC	SPAN, N	// now the number of positions
	BLE	none
	MOVD	S, P
	ADD	N, S, LIMIT
	ADD	$-8, LIMIT, STOP
	MOVBZ	(NEEDLE), FIRST
	CMPU	N, $8
	BLT	under8
	IF_LONG(N, TMP, insteps)
	MOVBZ	(NEEDLE)(SPAN), LAST
#ifdef GOPPC64_noaltivec
	SET_LOW7
	SPLAT_WORD(FIRST)
	SPLAT_WORD(LAST)
#else
	SET_SPLATS
	SPLAT_ROW(FIRST, FIRSTROW)
	SPLAT_ROW(LAST, LASTROW)
	LOAD_LOW7
	MOVD	(SPLATS)(FIRSTROW), FIRST
	MOVD	(SPLATS)(LASTROW), LAST
	CMPU	N, $VECTOR_MIN
	BGE	long
#endif

by8:
	MOVD	(P), X
	MOVD	(P)(SPAN), Y
	XOR	FIRST, X
	XOR	LAST, Y
	OR	Y, X
	ZERO_BYTES(X, MASK)
	BNE	candidate
advance:
	ADD	$8, P
	CMP	P, STOP
	BLE	by8
	SUBCC	P, LIMIT, TMP
	BLE	none
#ifndef GOPPC64_noaltivec
	CMPU	TMP, $8
	BGE	skip	// only the vector code stops the loop early
#endif
	ADD	$-8, LIMIT, P
	BR	by8
none:
	MOVD	$-1, R3
	RET

insteps:
	ADD	SPAN, N
	BR	·indexInSteps<ABIInternal>(SB)

under8:
	// Too few positions for a word: mark those where the first byte matches.
	MOVD	N, CTR
	MOVD	$0, MASK
	MOVD	LIMIT, AT
bybyte:
	MOVBZU	-1(AT), X
	SRD	$8, MASK
	XOR	FIRST, X
	ADD	$-1, X	// negative only for a match
	RLDICR	$0, X, $0, X
	OR	X, MASK
	BDNZ	bybyte
next:
	CMPU	MASK, $0
	BEQ	advance
candidate:
	CNTLZD	MASK, TMP
	MOVD	$-1<<63, TOP
	SRD	TMP, TOP, X
	ANDN	X, MASK, MASK
	SRD	$3, TMP
	ADD	TMP, P, AT
	CMPU	M, $8
	BLT	needle7
	ADD	$-8, M, TMP
needlewords:
	CHECK(MOVD, TMP)
	ADDCCC	$-8, TMP
	BGT	needlewords
	CHECK(MOVD, R0)
found:
	SUB	S, AT, R3
	RET
needle7:
	CMPU	M, $4
	BLT	needle3
	ADD	$-4, M, TMP
	CHECK(MOVWZ, R0)
	CHECK(MOVWZ, TMP)
	BR	found
needle3:
	ADD	$-2, M, TMP
	CHECK(MOVHZ, TMP)	// the first byte is known to match
	BR	found

#ifndef GOPPC64_noaltivec
#include "index_altivec_ppc64.h"
#endif
