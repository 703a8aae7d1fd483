// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

// SHA-1 (FIPS 180-4, section 6.1.2), wholly in general registers. Their upper
// halves hold junk, which no rotate or store reads.

#include "go_asm.h"
#include "textflag.h"

#define DIG	R3
#define MSG	R4
#define K	R5
#define T0	R6
#define T1	R7
#define A	R8
#define B	R9
#define C	R10
#define D	R11
#define E	R12
// R14 to R29 hold the last 16 words of the message schedule.

// The round functions leave f(b, c, d) in T0.
#define CH(b, c, d)	XOR c, d, T0; AND b, T0; XOR d, T0
#define PARITY(b, c, d)	XOR c, d, T0; XOR b, T0
#define MAJ(b, c, d)	XOR c, d, T0; AND c, d, T1; AND b, T0; XOR T1, T0

// The two sources of word i of the schedule.
#define READ(i, w0, w2, w8, w13)	MOVWZ (4*(i))(MSG), w0
#define EXPAND(i, w0, w2, w8, w13)	XOR w8, w13, T0; XOR w2, w0; XOR T0, w0; ROTLW $1, w0, w0

#define ROUND(F, NEXT, i, w0, w2, w8, w13, a, b, c, d, e) \
	NEXT(i, w0, w2, w8, w13); \
	ADD	K, e; \
	F(b, c, d); \
	ROTLW	$5, a, T1; \
	ADD	T0, e; \
	ADD	w0, T1; \
	ROTLW	$30, b, b; \
	ADD	T1, e

#define FIVE(F, FIRST, REST, i, w0, w1, w2, w3, w4, w5, w6, w8, w9, w10, w11, w12, w13, w14, w15) \
	ROUND(F, FIRST, i,  w0, w2, w8,  w13, A, B, C, D, E); \
	ROUND(F, REST, i+1, w1, w3, w9,  w14, E, A, B, C, D); \
	ROUND(F, REST, i+2, w2, w4, w10, w15, D, E, A, B, C); \
	ROUND(F, REST, i+3, w3, w5, w11, w0,  C, D, E, A, B); \
	ROUND(F, REST, i+4, w4, w6, w12, w1,  B, C, D, E, A)

// TWENTY does the rounds of one function. NEXT supplies the first 16 words.
#define TWENTY(F, k, NEXT, w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15) \
	MOVD	$((k^1<<31)-1<<31), K; /* sign-extended, which is shorter to load */ \
	FIVE(F, NEXT, NEXT, 0,    w0, w1, w2, w3, w4, w5, w6, w8, w9, w10, w11, w12, w13, w14, w15); \
	FIVE(F, NEXT, NEXT, 5,    w5, w6, w7, w8, w9, w10, w11, w13, w14, w15, w0, w1, w2, w3, w4); \
	FIVE(F, NEXT, NEXT, 10,   w10, w11, w12, w13, w14, w15, w0, w2, w3, w4, w5, w6, w7, w8, w9); \
	FIVE(F, NEXT, EXPAND, 15, w15, w0, w1, w2, w3, w4, w5, w7, w8, w9, w10, w11, w12, w13, w14)

#define EACH_WORD(OP)	OP(0, A, R14); OP(4, B, R15); OP(8, C, R16); OP(12, D, R17); OP(16, E, R18)
#define LOAD(off, x, old)	MOVWZ (digest_h+off)(DIG), x
#define LOAD_OLD(off, x, old)	LOAD(off, old, x)
#define ACCUMULATE(off, x, old)	ADD old, x; MOVW x, (digest_h+off)(DIG)

// func blockPPC(dig *digest, p []byte)
TEXT ·blockPPC(SB), NOSPLIT, $0-32
	MOVD	dig+0(FP), DIG
	MOVD	p_base+8(FP), MSG
	MOVD	p_len+16(FP), T0
	CMPU	T0, $const_maxAsmSize
	BGT	insteps
	SRDCC	$6, T0
	BEQ	done
	MOVD	T0, CTR
	EACH_WORD(LOAD)

loop:
	TWENTY(CH,     const__K0, READ,   R14, R15, R16, R17, R18, R19, R20, R21, R22, R23, R24, R25, R26, R27, R28, R29)
	TWENTY(PARITY, const__K1, EXPAND, R18, R19, R20, R21, R22, R23, R24, R25, R26, R27, R28, R29, R14, R15, R16, R17)
	TWENTY(MAJ,    const__K2, EXPAND, R22, R23, R24, R25, R26, R27, R28, R29, R14, R15, R16, R17, R18, R19, R20, R21)
	TWENTY(PARITY, const__K3, EXPAND, R26, R27, R28, R29, R14, R15, R16, R17, R18, R19, R20, R21, R22, R23, R24, R25)
	EACH_WORD(LOAD_OLD)
	EACH_WORD(ACCUMULATE)
	ADD	$64, MSG
	BDNZ	loop

done:
	RET

insteps:
	RET	·blockInSteps(SB)
