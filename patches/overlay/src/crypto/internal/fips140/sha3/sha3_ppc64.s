// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

// Keccak-f[1600] (FIPS 202, section 3), with the state in general registers.
// Its 25 lanes leave two more, so θ borrows three.

#include "textflag.h"

// Axy is the lane in column x and row y.
#define A00	R3
#define A10	R4
#define A20	R5
#define A30	R6
#define A40	R7
#define A01	R8
#define A11	R9
#define A21	R10
#define A31	R11
#define A41	R12
#define A02	R14
#define A12	R15
#define A22	R16
#define A32	R17
#define A42	R18
#define A03	R19
#define A13	R20
#define A23	R21
#define A33	R22
#define A43	R23
#define A04	R24
#define A14	R25
#define A24	R26
#define A34	R27
#define A44	R28
#define T0	R29
#define T1	R31	// no instruction here needs the assembler's temporary

// EACH_LANE applies OP to the lanes in their order in memory.
#define EACH_LANE(OP) \
	OP(A00); OP(A10); OP(A20); OP(A30); OP(A40); \
	OP(A01); OP(A11); OP(A21); OP(A31); OP(A41); \
	OP(A02); OP(A12); OP(A22); OP(A32); OP(A42); \
	OP(A03); OP(A13); OP(A23); OP(A33); OP(A43); \
	OP(A04); OP(A14); OP(A24); OP(A34); OP(A44)

// LOAD and STORE move the little-endian lane at T0, and advance. STORE takes 4
// in T1.
#ifdef GOPPC64_noldbrx
#define LOAD(a)		MOVWBR (T0), a; ADD $4, T0; MOVWBR (T0), T1; ADD $4, T0; RLDIMI $32, T1, $0, a
#define STORE(a)	MOVWBR a, (T0); SRD $32, a; MOVWBR a, (T0)(T1); ADD $8, T0
#else
#define LOAD(a)		MOVDBR (T0), a; ADD $8, T0
#define STORE(a)	MOVDBR a, (T0); ADD $8, T0
#endif

// PARITIES sets p and q to the sums of two columns.
#define PARITIES(p, a0, a1, a2, a3, a4, q, b0, b1, b2, b3, b4) \
	XOR a0, a1, p; XOR b0, b1, q; \
	XOR a2, p;     XOR b2, q; \
	XOR a3, p;     XOR b3, q; \
	XOR a4, p;     XOR b4, q

#define ADD_TO_COLUMN(d, a0, a1, a2, a3, a4) \
	XOR d, a0; XOR d, a1; XOR d, a2; XOR d, a3; XOR d, a4

// CHI works in place: a lane's new value will do as the negated operand, since
// it equals the old one wherever the other operand is set.
#define CHI(a, b, c, d, e) \
	ANDN c, d, T1; \
	ANDN e, a, T0; XOR T0, d; \
	ANDN b, c, T0; XOR T0, a; \
	ANDN d, e, T0; XOR T0, c; \
	ANDN a, b, T0; XOR T0, e; \
	XOR T1, b

// func keccakF1600PPC(a *[200]byte)
//
// The stack check is where a long read from SHAKE yields. The assembler leaves
// it out of a leaf with a smaller frame.
TEXT ·keccakF1600PPC(SB), 0, $96-8
	MOVD	$24, T0
	MOVD	T0, CTR
	MOVD	$·rc(SB), T0
	MOVD	T0, constant-32(SP)
	MOVD	a+0(FP), T0
	EACH_LANE(LOAD)

round:
	// θ adds D[x] = C[x-1] ^ C[x+1]<<<1 to column x, whose sum is C[x].
	PARITIES(T0, A00, A01, A02, A03, A04, T1, A20, A21, A22, A23, A24)
	MOVD	A00, a00-8(SP)
	MOVD	A01, a01-16(SP)
	MOVD	A02, a02-24(SP)
	PARITIES(A00, A10, A11, A12, A13, A14, A01, A40, A41, A42, A43, A44)
	ROTL	$1, T1, A02
	XOR	T0, A02	// D[1]
	ROTL	$1, T0, T0
	ADD_TO_COLUMN(A02, A10, A11, A12, A13, A14)
	ROTL	$1, A01, A02
	XOR	A02, T1	// D[3]
	XOR	A30, A31, A02
	XOR	A32, A02
	XOR	A33, A02
	XOR	A34, A02	// C[3]
	ADD_TO_COLUMN(T1, A30, A31, A32, A33, A34)
	XOR	A02, T0	// D[4]
	ROTL	$1, A02, T1
	ADD_TO_COLUMN(T0, A40, A41, A42, A43, A44)
	ROTL	$1, A00, T0
	XOR	A00, T1	// D[2]
	XOR	A01, T0	// D[0]
	MOVD	a00-8(SP), A00
	MOVD	a01-16(SP), A01
	MOVD	a02-24(SP), A02
	ADD_TO_COLUMN(T1, A20, A21, A22, A23, A24)
	ADD_TO_COLUMN(T0, A00, A01, A02, A03, A04)

	// ρ rotates each lane, into the place that π gives it.
	ROTL	$44, A11, T0
	ROTL	$20, A41, A11
	ROTL	$61, A24, A41
	ROTL	$39, A42, A24
	ROTL	$18, A04, A42
	ROTL	$62, A20, A04
	ROTL	$43, A22, A20
	ROTL	$25, A32, A22
	ROTL	$8, A43, A32
	ROTL	$56, A34, A43
	ROTL	$41, A03, A34
	ROTL	$27, A40, A03
	ROTL	$14, A44, A40
	ROTL	$2, A14, A44
	ROTL	$55, A31, A14
	ROTL	$45, A13, A31
	ROTL	$36, A01, A13
	ROTL	$28, A30, A01
	ROTL	$21, A33, A30
	ROTL	$15, A23, A33
	ROTL	$10, A12, A23
	ROTL	$6, A21, A12
	ROTL	$3, A02, A21
	ROTL	$1, A10, A02
	MOVD	T0, A10

	// χ and ι.
	CHI(A00, A10, A20, A30, A40)
	CHI(A01, A11, A21, A31, A41)
	CHI(A02, A12, A22, A32, A42)
	CHI(A03, A13, A23, A33, A43)
	CHI(A04, A14, A24, A34, A44)
	MOVD	constant-32(SP), T0
	MOVD	(T0), T1
	ADD	$8, T0
	MOVD	T0, constant-32(SP)
	XOR	T1, A00
	BDNZ	round

	MOVD	a+0(FP), T0
	MOVD	$4, T1
	EACH_LANE(STORE)
	RET
