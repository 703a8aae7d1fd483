// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build gc && !purego && (ppc64 || ppc64le)

// Poly1305 (RFC 8439) for GOPPC CPUs. This file stands in for sum_ppc64x.s of
// golang.org/x/crypto/internal/poly1305 and keeps its function:
//
//	func update(state *macState, msg []byte)
//
// The state begins with the accumulator h, in three 64-bit limbs, and the
// clamped key r, in two. For each 16 bytes m of msg, and a last short piece,
// h becomes (h+m)*r modulo 2¹³⁰-5, reduced only so far that h2 is at most 4.
//
// CPUs whose mulld takes a varying time get poly1305_mullw.s instead. Both are
// scalar: AltiVec multiplies only 16-bit lanes, and a packet is too short to
// repay the powers of r that they would need.

#include "funcdata.h"
#include "textflag.h"

// Assembly cannot be preempted, so update hands more bytes than this to inSteps.
#define MAX_RUN	(32<<10)

#define STATE	R3
#define MSG	R4
#define LEN	R5
#define H0	R6
#define H1	R7
#define H2	R8
#define K0	R9	// r
#define K1	R10
#define K1X	R11	// K1*5/4, exact since r is clamped: K1<<128 ≡ K1X
#define M0	R12	// the next piece of the message
#define M1	R14
#define M2	R15
#define LO	R16	// the sum of the products of weight 1
#define LOHI	R17
#define MID	R18	// and of weight 2⁶⁴
#define MIDHI	R19
#define T0	R20
#define T1	R21
#define T2	R22
#define T3	R23
#define I4	R24	// byte-reversed loads take no displacement
#define I8	R25
#define I12	R26

#ifdef GOPPC64_noldbrx
#define LOAD_BLOCK \
	MOVWBR	(MSG), M0; \
	MOVWBR	(MSG)(I4), T0; \
	MOVWBR	(MSG)(I8), M1; \
	MOVWBR	(MSG)(I12), T1; \
	ADD	$16, MSG; \
	RLDIMI	$32, T0, $0, M0; \
	RLDIMI	$32, T1, $0, M1
#else
#define LOAD_BLOCK \
	MOVDBR	(MSG), M0; \
	MOVDBR	(MSG)(I8), M1; \
	ADD	$16, MSG
#endif

// MULADD sets h to h*r + m. Adding the next piece here, and not before its own
// multiplication, lets it ride on carry chains that are needed anyway. With
// H2 < 8 and K0, K1 < 2⁶⁰, MIDHI stays below 9<<60 and LOHI below 11<<60.
#define MULADD(m0, m1, m2) \
	MULLD	H0, K1, MID; \
	MULLD	H1, K0, T0; \
	MULHDU	H0, K1, MIDHI; \
	MULHDU	H1, K0, T1; \
	MULLD	K0, H2, T2; \
	ADDC	T0, MID; \
	MULLD	H0, K0, LO; \
	ADDE	T1, MIDHI; \
	MULLD	H1, K1X, T0; \
	ADDC	m1, MID; \
	MULHDU	H0, K0, LOHI; \
	ADDE	T2, MIDHI; \
	MULHDU	H1, K1X, T1; \
	SRD	$2, MIDHI, T2; \
	MULLD	K1X, H2, T3; \
	RLDICR	$0, MIDHI, $61, H0; \
	RLDICL	$0, MIDHI, $62, H2; \
	ADD	T2, H0; /* five times what lies above 2¹³⁰ */ \
	ADDC	T0, LO; \
	ADDE	T1, LOHI; \
	ADDC	LO, H0; \
	ADDE	T3, LOHI; \
	ADDC	m0, H0; \
	ADDE	LOHI, MID, H1; \
	ADDE	m2, H2

#define ADD_PIECE \
	ADDC	M0, H0; \
	ADDE	M1, H1; \
	ADDE	M2, H2

TEXT ·update(SB), NOSPLIT, $0-32
	MOVD	state+0(FP), STATE
	MOVD	msg_base+8(FP), MSG
	MOVD	msg_len+16(FP), LEN
	MOVD	32(STATE), K1
	MOVD	24(STATE), K0
	MOVD	0(STATE), H0
	MOVD	8(STATE), H1
	MOVD	16(STATE), H2
	SRD	$2, K1, K1X
	ADD	K1, K1X
	SRDCC	$4, LEN, T2
	BEQ	short
	CMPU	LEN, $MAX_RUN
	BGT	long

	MOVD	T2, CTR
	MOVD	$4, I4
	MOVD	$8, I8
	MOVD	$12, I12
	MOVD	$1, M2
	LOAD_BLOCK
	ADD_PIECE
	BDZ	multiply

blocks:
	LOAD_BLOCK
	MULADD(M0, M1, M2)
	BDZ	multiply
	LOAD_BLOCK
	MULADD(M0, M1, M2)
	BDNZ	blocks

multiply:
	MULADD(R0, R0, R0)

short:
	ANDCC	$15, LEN
	BNE	pad
	MOVD	H0, 0(STATE)
	MOVD	H1, 8(STATE)
	MOVD	H2, 16(STATE)
	RET

pad:
	// Shift the last bytes in beneath a one, from the last to the first.
	MOVD	LEN, CTR
	ADD	LEN, MSG
	MOVD	$1, M0
	MOVD	$0, M1
	MOVD	$0, M2
	MOVD	$0, LEN

pad_byte:
	MOVBZU	-1(MSG), T0
	ROTL	$8, M0, M0
	SLD	$8, M1
	RLDIMI	$0, M0, $56, M1
	RLDIMI	$0, T0, $56, M0
	BDNZ	pad_byte
	ADD_PIECE
	BR	multiply

long:
	RET	inSteps<>(SB)

// inSteps takes update's arguments, absorbs one run and leaves the rest to
// update. Its stack check is where the goroutine yields. It is not Go code
// because the package's Go files differ from version to version.
TEXT inSteps<>(SB), 0, $32-32
	FUNCDATA	$FUNCDATA_ArgsPointerMaps, ·update·args_stackmap(SB)
	NO_LOCAL_POINTERS
	MOVD	state+0(FP), STATE
	MOVD	msg_base+8(FP), MSG
	MOVD	msg_len+16(FP), LEN
	MOVD	$MAX_RUN, T0
	MOVD	STATE, 32(R1)
	MOVD	MSG, 40(R1)
	MOVD	T0, 48(R1)
	MOVD	T0, 56(R1)
	ADD	T0, MSG
	SUB	T0, LEN
	MOVD	MSG, msg_base+8(FP)
	MOVD	LEN, msg_len+16(FP)
	BL	·update(SB)
	RET	·update(SB)
