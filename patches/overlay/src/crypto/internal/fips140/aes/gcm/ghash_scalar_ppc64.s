// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.noaltivec && !purego

#include "textflag.h"

// GHASH for CPUs without AltiVec, with no branch or address that depends on a
// secret. It multiplies with mullw, because mulld finishes early on some
// operands on the e5500.

#define KEY	R3
#define DATA	R4
#define YHI	R5	// the state
#define YLO	R6
#define Z3	R7	// the product, from its low terms in Z3 to its high in Z0
#define Z2	R8
#define Z1	R9
#define Z0	R10
#define MID	R11
#define HALF	R12

#define MASK0	R14	// every fourth bit, from bit 0 to bit 3
#define MASK1	R15
#define MASK2	R16
#define MASK3	R17
#define X0	R18	// the parts of a word of the state
#define X1	R19
#define X2	R20
#define X3	R21
#define H0	R22	// the parts of a word of the key
#define H1	R23
#define H2	R24
#define H3	R25
#define T0	R26
#define T1	R27
#define T2	R28
#define T3	R29

#define PRODUCTS(a, b, c, d) \
	MULLW	X0, a, T0; \
	MULLW	X1, b, T1; \
	MULLW	X2, c, T2; \
	MULLW	X3, d, T3

// SUM sets out to the masked bits of a + b + (c + d) << 1.
#define SUM(a, b, c, d, mask, out) \
	XOR	d, c; \
	XOR	b, a; \
	SLD	$1, c; \
	XOR	c, a; \
	AND	mask, a, out

// MULTIPLY32 sets out, which may be x, to the carry-less product of the low
// word of x and the word of the key at the given offset.
//
// Part n of a word is every fourth bit, from bit n. At most eight ones meet in
// a column of the integer product of two parts, so carries stay within the
// three unused bits above it. mullw is signed, so part 3 is kept one bit lower,
// and its products are shifted back.
#define MULTIPLY32(x, offset, out) \
	MOVWZ	(offset)(KEY), H0; \
	MOVWZ	(offset+4)(KEY), H1; \
	MOVWZ	(offset+8)(KEY), H2; \
	MOVWZ	(offset+12)(KEY), H3; \
	SRD	$1, x, X3; \
	AND	MASK0, x, X0; \
	AND	MASK1, x, X1; \
	AND	MASK2, x, X2; \
	AND	MASK2, X3; \
	PRODUCTS(H0, H3, H2, H1); \
	SUM(T0, T2, T1, T3, MASK0, out); \
	PRODUCTS(H1, H0, H3, H2); \
	SUM(T0, T1, T2, T3, MASK1, T0); \
	OR	T0, out; \
	PRODUCTS(H3, H2, H1, H0); \
	SUM(T1, T2, T0, T3, MASK3, T0); \
	OR	T0, out; \
	PRODUCTS(H2, H1, H0, H3); \
	XOR	T1, T0; \
	XOR	T2, T0; \
	SLD	$2, T3; \
	XOR	T3, T0; \
	AND	MASK2, T0; \
	OR	T0, out

// MULTIPLY64 sets hi and lo to the carry-less product of x and the doubleword
// of the key at the given offset.
#define MULTIPLY64(x, offset, hi, lo) \
	SRD	$32, x, HALF; \
	MULTIPLY32(x, offset, lo); \
	MULTIPLY32(HALF, offset+16, hi); \
	XOR	x, HALF; \
	MULTIPLY32(HALF, offset+32, HALF); \
	XOR	lo, HALF; \
	XOR	hi, HALF; \
	SLD	$32, HALF, T0; \
	SRD	$32, HALF; \
	XOR	T0, lo; \
	XOR	HALF, hi

// FOLD adds z times 1 + x + x² + x⁷ to the doublewords hi and lo.
#define FOLD(z, hi, lo) \
	SRD	$1, z, T0; \
	SRD	$2, z, T1; \
	SRD	$7, z, T2; \
	XOR	z, hi; \
	XOR	T1, T0; \
	XOR	T2, hi; \
	XOR	T0, hi; \
	SLD	$63, z, T0; \
	SLD	$62, z, T1; \
	SLD	$57, z, T2; \
	XOR	T1, T0; \
	XOR	T2, lo; \
	XOR	T0, lo

// func ghashAsm(k *ghashKey, y *element, data *byte, blocks int)
TEXT ·ghashAsm(SB), NOSPLIT, $0-32
	MOVD	k+0(FP), KEY
	MOVD	y+8(FP), T0
	MOVD	data+16(FP), DATA
	MOVD	blocks+24(FP), T1
	MOVD	0(T0), Z3
	MOVD	8(T0), Z2
	MOVD	T1, CTR
	MOVD	$0x11111111, MASK0
	RLDIMI	$32, MASK0, $0, MASK0
	SLD	$1, MASK0, MASK1
	SLD	$2, MASK0, MASK2
	SLD	$3, MASK0, MASK3

block:
	MOVD	0(DATA), YHI
	MOVD	8(DATA), YLO
	ADD	$16, DATA
	XOR	Z3, YHI
	XOR	Z2, YLO
	MULTIPLY64(YLO, 0, Z1, Z0)
	MULTIPLY64(YHI, 48, Z3, Z2)
	XOR	YHI, YLO
	MULTIPLY64(YLO, 96, YHI, MID)

	// The middle term is YHI:MID plus the two outer terms.
	XOR	Z1, Z2
	XOR	Z0, MID
	XOR	Z3, YHI
	XOR	Z2, MID, Z1
	XOR	YHI, Z2

	FOLD(Z0, Z2, Z1)
	FOLD(Z1, Z3, Z2)
	BDNZ	block

	MOVD	y+8(FP), T0
	MOVD	Z3, 0(T0)
	MOVD	Z2, 8(T0)
	RET
