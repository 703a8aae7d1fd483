// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

#include "go_asm.h"
#include "textflag.h"

#define CRC	R3
#define TABLES	R4
#define P	R5
#define LEN	R6
#define NEXT	R7	// the second word of eight bytes
#define T0	R8
#define T1	R9
#define T2	R10
#define T3	R11
#define I4	R12	// byte-reversed loads take no displacement
#define TAB0	R14	// the slicing tables
#define TAB1	R15
#define TAB2	R16
#define TAB3	R17
#define TAB4	R18
#define TAB5	R19
#define TAB6	R20
#define TAB7	R21
#define I8	R22
#define I12	R23

// Folding has a fixed cost that shorter inputs do not repay.
#define FOLD_MIN	144

// LOOKUP sets t to the entry of tab for byte n of the word x.
#define LOOKUP(n, x, tab, t) \
	RLWNM	$((34-8*n)%32), x, $22, $29, t; \
	MOVWZ	(tab)(t), t

// LOOKUP4 leaves the sum of the entries for the bytes of x in two parts, y and T0.
#define LOOKUP4(x, tab0, tab1, tab2, tab3, y) \
	LOOKUP(0, x, tab3, T0); \
	LOOKUP(1, x, tab2, T1); \
	LOOKUP(2, x, tab1, T2); \
	LOOKUP(3, x, tab0, y); \
	XOR	T1, T0; \
	XOR	T2, y

// SLICE8 takes in the words at p+i and p+j. The second does not wait for CRC.
#define SLICE8(p, i, j) \
	MOVWBR	(p)(j), NEXT; \
	MOVWBR	(p)(i), T3; \
	LOOKUP4(NEXT, TAB0, TAB1, TAB2, TAB3, NEXT); \
	XOR	T3, CRC; \
	XOR	T0, NEXT; \
	LOOKUP4(CRC, TAB4, TAB5, TAB6, TAB7, CRC); \
	XOR	NEXT, T0; \
	XOR	T0, CRC

#define SLICE16(p) \
	SLICE8(p, R0, I4); \
	SLICE8(p, I8, I12); \
	ADD	$16, p

// func ppcUpdate(crc uint32, t *ppcTables, p []byte) uint32
#ifdef GOPPC64_noaltivec
TEXT ·ppcUpdate(SB), NOSPLIT, $0-44
#else
TEXT ·ppcUpdate(SB), NOSPLIT, $112-44
#endif
	MOVWZ	crc+0(FP), CRC
	MOVD	t+8(FP), TABLES
	MOVD	p_base+16(FP), P
	MOVD	p_len+24(FP), LEN
	MOVD	ppcTables_slicing(TABLES), TAB0
	NOR	CRC, CRC, CRC
	CMP	LEN, $4
	BLT	under4

	ADD	$1024, TAB0, TAB1
	ADD	$2048, TAB0, TAB2
	ADD	$3072, TAB0, TAB3
	ADD	$4096, TAB0, TAB4
	ADD	$5120, TAB0, TAB5
	ADD	$6144, TAB0, TAB6
	ADD	$7168, TAB0, TAB7
	MOVD	$4, I4
	SRDCC	$4, LEN, T0
	BEQ	under16
	MOVD	$8, I8
	MOVD	$12, I12
#ifdef GOPPC64_noaltivec
	SRDCC	$const_logLongInput, LEN, T1
	BNE	insteps
#else
	CMP	LEN, $FOLD_MIN
	BGE	vectors
#endif
	MOVD	T0, CTR

by16:
	SLICE16(P)
	BDNZ	by16
	ANDCC	$15, LEN
	BEQ	done

under16:
	ANDCC	$8, LEN, T0
	BEQ	under8
	SLICE8(P, R0, I4)
	ADD	$8, P

under8:
	ANDCC	$4, LEN, T0
	BEQ	under4
	MOVWBR	(P), T0
	ADD	$4, P
	XOR	T0, CRC
	LOOKUP4(CRC, TAB0, TAB1, TAB2, TAB3, CRC)
	XOR	T0, CRC

under4:
	ANDCC	$3, LEN
	BEQ	done
	MOVD	LEN, CTR

by1:
	MOVBZ	(P), T0
	ADD	$1, P
	XOR	CRC, T0
	LOOKUP(0, T0, TAB0, T0)
	SRW	$8, CRC
	XOR	T0, CRC
	BDNZ	by1

done:
	NOR	CRC, CRC, CRC
	MOVW	CRC, ret+40(FP)
	RET

insteps:
	RET	·updateInSteps(SB)

#ifndef GOPPC64_noaltivec
#include "crc32_altivec_ppc64.h"
#endif
