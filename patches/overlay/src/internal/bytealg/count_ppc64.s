// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"
#include "scan_ppc64.h"

#define S	R3
#define N	R4
#define C	R5	// the byte counted
#define TOTAL	R6
#define P	R7
#define END	R8	// one past the bytes being counted
#define X	R9
#define MASK	R10
#define TMP	R11
#define LEFT	R12	// quadwords between the first and the last
#define ONES	R14	// 1 in every byte

// From this length the vector code makes up for passing its result through memory.
#define VECTOR_MIN	48

// TALLY adds the number of bytes marked in MASK to TOTAL.
#ifdef GOPPC64_nopopcnt
#define TALLY \
	SRD	$7, MASK; \
	MULLD	ONES, MASK; \
	SRD	$56, MASK; \
	ADD	MASK, TOTAL
#else
#define TALLY \
	POPCNTD	MASK, MASK; \
	ADD	MASK, TOTAL
#endif

// func Count(b []byte, c byte) int
TEXT ·Count<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-40
	MOVD	R6, C
	BR	·CountString<ABIInternal>(SB)

// func CountString(s string, c byte) int
TEXT ·CountString<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-32
	MOVD	$0, TOTAL
#ifndef GOPPC64_noaltivec
	CMPU	N, $VECTOR_MIN
	BGE	long
#endif
	SRDCC	$3, N, TMP
	BEQ	under8
	MOVD	TMP, CTR
#ifdef GOPPC64_noaltivec
	IF_LONG(N, TMP, insteps)
#endif
	SET_LOW7
#ifdef GOPPC64_nopopcnt
	MOVD	$0x0101010101010101, ONES
#endif
	SPLAT_WORD(C)
	ADD	$-8, S
byword:
	MOVDU	8(S), X
	XOR	C, X
	ZERO_BYTES(X, MASK)
	TALLY
	BDNZ	byword
	ANDCC	$7, N
	BEQ	done

	// Of the last word, only the low N bytes are new.
	MOVD	(S)(N), X
	XOR	C, X
	ZERO_BYTES(X, MASK)
	SLD	$3, N
	SUBC	N, $64, N
	SLD	N, MASK
	TALLY
done:
	MOVD	TOTAL, R3
	RET

under8:
	CMPU	N, $0
	BEQ	done
	MOVD	N, CTR
	MOVBZ	C, C
	ADD	$-1, S
bybyte:
	MOVBZU	1(S), X
	XOR	C, X
	CNTLZD	X, X
	SRD	$6, X
	ADD	X, TOTAL
	BDNZ	bybyte
	MOVD	TOTAL, R3
	RET

insteps:
	BR	·countInSteps<ABIInternal>(SB)

#ifndef GOPPC64_noaltivec
#include "count_altivec_ppc64.h"
#endif
