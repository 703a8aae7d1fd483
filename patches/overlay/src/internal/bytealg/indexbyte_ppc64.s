// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"
#include "scan_ppc64.h"

#define S	R3
#define N	R4
#define C	R5	// the byte sought; from 8 bytes up, in every byte
#define OFF	R6	// index of the word being searched
#define P	R7	// next chunk
#define LEFT	R8	// chunks that hold the rest of the input
#define X	R9
#define MASK	R10
#define TMP	R11

#define VC	V0	// the byte sought, in every byte
#define VX	V1

// WORD_AT goes to hit, with the matches in MASK, if the word at addr holds C.
#define WORD_AT(addr, hit) \
	MOVD	addr, X; \
	XOR	C, X; \
	ZERO_BYTES(X, MASK); \
	BNE	hit

// CHUNK_AT goes to hit if the chunk at P+i holds C.
#ifdef GOPPC64_noaltivec
#define CHUNK_AT(i, hit)	WORD_AT((P)(i), hit)
#else
#define CHUNK_AT(i, hit) \
	LVX	(P)(i), VX; \
	VCMPEQUBCC	VX, VC, VX; \
	BNE	CR6, hit
#endif

// FIRST_MATCH sets r to the index in its word of the first match in MASK.
#define FIRST_MATCH(r) \
	CNTLZD	MASK, r; \
	SRD	$3, r

// func IndexByte(b []byte, c byte) int
TEXT ·IndexByte<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-40
	MOVD	R6, C
	BR	·IndexByteString<ABIInternal>(SB)

// func IndexByteString(s string, c byte) int
TEXT ·IndexByteString<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-32
	CMPU	N, $8
	BLT	under8
	SET_LOW7
	SPLAT_WORD(C)
	WORD_AT((S), first)
	CMPU	N, $16
	BLE	last8
	MOVD	$8, OFF
	WORD_AT(8(S), found)
	CMPU	N, $32
	BGT	long
	ADD	$-16, N, OFF
	WORD_AT((S)(OFF), found)
last8:
	ADD	$-8, N, OFF
	WORD_AT((S)(OFF), found)
none:
	MOVD	$-1, R3
	RET
first:
	FIRST_MATCH(R3)
	RET
found:
	FIRST_MATCH(R3)
	ADD	OFF, R3
	RET

under8:
	CMPU	N, $0
	BEQ	none
	MOVD	N, CTR
	MOVBZ	C, C
	ADD	$-1, S, P
bybyte:
	MOVBZU	1(P), X
	CMPU	X, C
	BEQ	foundbyte
	BDNZ	bybyte
	MOVD	$-1, R3
	RET
foundbyte:
	SUB	S, P, R3
	RET

long:
	// The first chunk starts within the 16 bytes already searched. The last
	// may end after the input, so a match is checked against N.
#ifndef GOPPC64_noaltivec
	SPLAT_VECTOR(C, VC, TMP, VX)
#endif
	ADD	$16, S, P
	ALIGN_DOWN(P, P)
	ADD	S, N, LEFT
	SUB	P, LEFT
	ADD	$(CHUNK-1), LEFT
	SRD	$LOGCHUNK, LEFT
	SRDCC	$3, LEFT, TMP
	BEQ	few
	MOVD	TMP, CTR
	IF_LONG(N, TMP, insteps)
	SET_I1_TO_I3
	SET_I4_TO_I7
by8:
	CHUNK_AT(R0, hit0)
	CHUNK_AT(I1, hit1)
	CHUNK_AT(I2, hit2)
	CHUNK_AT(I3, hit3)
	CHUNK_AT(I4, hit4)
	CHUNK_AT(I5, hit5)
	CHUNK_AT(I6, hit6)
	CHUNK_AT(I7, hit7)
	ADD	$(8*CHUNK), P
	BDNZ	by8
	ANDCC	$7, LEFT
	BEQ	none
few:
	MOVD	LEFT, CTR
by1:
	CHUNK_AT(R0, hit0)
	ADD	$CHUNK, P
	BDNZ	by1
	MOVD	$-1, R3
	RET

insteps:
	MOVBZ	C, C
	BR	·indexByteInSteps<ABIInternal>(SB)

	HITS(P)
#ifndef GOPPC64_noaltivec
	WORD_AT((P), locate)
	MOVDU	8(P), X
	XOR	C, X
	ZERO_BYTES(X, MASK)
locate:
#endif
	SUB	S, P, OFF
	FIRST_MATCH(R3)
	ADD	OFF, R3
	CMPU	R3, N
	BLT	CR0, LR
	BR	none
