// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build gc && !purego && (ppc64 || ppc64le)

// ChaCha20 (RFC 8439) for GOPPC CPUs. This file stands in for chacha_ppc64x.s
// of golang.org/x/crypto/chacha20 and keeps its function, name included:
//
//	func chaCha20_ctr32_vsx(out, inp *byte, len int, key *[8]uint32, counter *uint32)
//
// len is a positive multiple of 64, and out and inp are equal or disjoint. The
// three words of the nonce follow *counter, which advances by len/64.
//
// CPUs without AltiVec get chacha20_scalar.s instead.

#include "funcdata.h"
#include "textflag.h"

// Assembly cannot be preempted, so more bytes than this go to inSteps.
#define MAX_RUN	(32<<10)

#define OUT	R3
#define INP	R4
#define LEN	R5
#define KEY	R6
#define COUNTER	R7
#define POS	R8	// bytes done

// "expand 32-byte k"
DATA consts<>+0(SB)/8, $0x617078653320646e
DATA consts<>+8(SB)/8, $0x79622d326b206574
// What the last row of the state gains from one block to the next.
DATA consts<>+16(SB)/8, $0x0000000100000000
DATA consts<>+24(SB)/8, $0
// The numbers of four blocks.
DATA consts<>+32(SB)/8, $0x0000000000000001
DATA consts<>+40(SB)/8, $0x0000000200000003
GLOBL consts<>(SB), RODATA|NOPTR, $48

// MIX is a quarter of each of four quarter rounds. They are interleaved
// because these cores look only a few instructions ahead.
#define MIX(ROL, a0, a1, a2, a3, b0, b1, b2, b3, d0, d1, d2, d3) \
	SUM(b0, a0); SUM(b1, a1); SUM(b2, a2); SUM(b3, a3); \
	EOR(a0, d0); EOR(a1, d1); EOR(a2, d2); EOR(a3, d3); \
	ROL(d0); ROL(d1); ROL(d2); ROL(d3)

#define ROUND(b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2, d3) \
	MIX(ROL16, X0, X1, X2, X3, b0, b1, b2, b3, d0, d1, d2, d3); \
	MIX(ROL12, c0, c1, c2, c3, d0, d1, d2, d3, b0, b1, b2, b3); \
	MIX(ROL8,  X0, X1, X2, X3, b0, b1, b2, b3, d0, d1, d2, d3); \
	MIX(ROL7,  c0, c1, c2, c3, d0, d1, d2, d3, b0, b1, b2, b3)

#define COLUMN_ROUND	ROUND(X4, X5, X6, X7, X8, X9, X10, X11, X12, X13, X14, X15)
#define DIAGONAL_ROUND	ROUND(X5, X6, X7, X4, X10, X11, X8, X9, X15, X12, X13, X14)

#define LOAD_ARGS \
	MOVD	out+0(FP), OUT; \
	MOVD	inp+8(FP), INP; \
	MOVD	len+16(FP), LEN; \
	MOVD	key+24(FP), KEY; \
	MOVD	counter+32(FP), COUNTER; \
	MOVD	$0, POS

// inSteps takes the same arguments, encrypts one run and hands back the rest.
// Its stack check is where the goroutine yields.
TEXT inSteps<>(SB), 0, $40-40
	FUNCDATA	$FUNCDATA_ArgsPointerMaps, ·chaCha20_ctr32_vsx·args_stackmap(SB)
	NO_LOCAL_POINTERS
	LOAD_ARGS
	MOVD	$MAX_RUN, POS
	MOVD	OUT, 32(R1)
	MOVD	INP, 40(R1)
	MOVD	POS, 48(R1)
	MOVD	KEY, 56(R1)
	MOVD	COUNTER, 64(R1)
	ADD	POS, OUT
	ADD	POS, INP
	SUB	POS, LEN
	MOVD	OUT, out+0(FP)
	MOVD	INP, inp+8(FP)
	MOVD	LEN, len+16(FP)
	BL	·chaCha20_ctr32_vsx(SB)
	RET	·chaCha20_ctr32_vsx(SB)

#define LEAVE_IF_LONG \
	CMPU	LEN, $MAX_RUN; \
	BLE	short; \
	RET	inSteps<>(SB); \
short:

// Four blocks at a time, each vector holds one word of all four. The last one
// to three blocks go one at a time, with a row of the state in each vector.
//
// Data moves in the aligned vectors of out. The key stream is shifted to match
// by the permute that makes it little-endian, and the input by one more. If
// out is misaligned, its first and last vectors are partial, and are stored
// piecemeal at the end: the bytes beside them may belong to another goroutine.

#define T0	R9
#define T1	R10
#define SKEW	R11	// out%16
#define QUADS	R12	// LEN rounded down to four blocks
#define OUT1	R14	// OUTn and INPn address vector n of a block
#define OUT2	R15
#define OUT3	R16
#define INP0	R17
#define INP1	R18
#define INP2	R19
#define INP3	R20
#define FIRST	R21	// OUT, or HEAD while the next vector is the partial one
#define HEAD	R22	// a vector in the frame
#define TEN	R23

#define X0	V0
#define X1	V1
#define X2	V2
#define X3	V3
#define X4	V4
#define X5	V5
#define X6	V6
#define X7	V7
#define X8	V8
#define X9	V9
#define X10	V10
#define X11	V11
#define X12	V12
#define X13	V13
#define X14	V14
#define X15	V15
#define VT0	V16
#define VT1	V17
#define ROW0	V18	// the initial state of the next block
#define ROW1	V19
#define ROW2	V20
#define ROW3	V21
#define STEP	V22
#define LANES	V23
#define BY16	V24	// permutes, which issue beside the adds
#define BY8	V25
#define BY12	V26	// rotate counts
#define BY7	V27
#define KEYPERM	V28
#define INPERM	V29
#define LASTKEY	V30	// the latest vector of key stream
#define LASTIN	V31	// the latest vector of input

#define SUM(x, y)	VADDUWM x, y, y
#define EOR(x, y)	VXOR x, y, y
#define ROL16(x)	VPERM x, x, BY16, x
#define ROL12(x)	VRLW x, BY12, x
#define ROL8(x)		VPERM x, x, BY8, x
#define ROL7(x)		VRLW x, BY7, x

// QUARTER sets a, b, c, d to the quarter round of a0, b0, c0, d0.
#define QUARTER(a0, b0, c0, d0, a, b, c, d) \
	VADDUWM a0, b0, a; VXOR d0, a, d; ROL16(d); \
	VADDUWM c0, d, c;  VXOR b0, c, b; ROL12(b); \
	SUM(b, a); EOR(a, d); ROL8(d); \
	SUM(d, c); EOR(c, b); ROL7(b)

// TURN lines up the diagonals of one block as columns, or the reverse. Row 1
// is the last to be ready, so it stays put.
#define TURN(by0, by2) \
	VSLDOI	$by0, X0, X0, X0; \
	VSLDOI	$8, X3, X3, X3; \
	VSLDOI	$by2, X2, X2, X2

// SPREAD fills b, c and d with words 1 to 3 of a, and a with word 0 of row.
#define SPREAD(row, a, b, c, d) \
	VSPLTW $1, a, b; VSPLTW $2, a, c; VSPLTW $3, a, d; VSPLTW $0, row, a

// The assembler lacks these two, so they take the numbers of registers.
#define VMRGHW(a, b, t)	WORD $(4<<26 | (t)<<21 | (a)<<16 | (b)<<11 | 140)
#define VMRGLW(a, b, t)	WORD $(4<<26 | (t)<<21 | (a)<<16 | (b)<<11 | 396)

// TRANSPOSE transposes the four vectors from Xn on, through VT0 and VT1.
#define TRANSPOSE(n) \
	VMRGHW(n, n+2, 16);   VMRGLW(n, n+2, 17); \
	VMRGHW(n+1, n+3, n);  VMRGLW(n+1, n+3, n+3); \
	VMRGLW(16, n, n+1);   VMRGHW(16, n, n); \
	VMRGHW(17, n+3, n+2); VMRGLW(17, n+3, n+3)

// EMIT encrypts a block with the rows a to d. Its first vector goes to out0.
#define EMIT(out0, a, b, c, d) \
	LVX	(INP0)(POS), VT0; \
	SUM(ROW0, a); \
	SUM(ROW1, b); \
	VPERM	LASTKEY, a, KEYPERM, VT1; \
	VADDUWM	ROW3, d, LASTKEY; \
	LVX	(INP1)(POS), d; \
	SUM(ROW2, c); \
	VPERM	LASTIN, VT0, INPERM, LASTIN; \
	VPERM	a, b, KEYPERM, a; \
	SUM(STEP, ROW3); \
	VPERM	VT0, d, INPERM, VT0; \
	EOR(LASTIN, VT1); \
	LVX	(INP3)(POS), LASTIN; \
	VPERM	b, c, KEYPERM, b; \
	EOR(VT0, a); \
	LVX	(INP2)(POS), VT0; \
	VPERM	c, LASTKEY, KEYPERM, c; \
	STVX	VT1, (out0)(POS); \
	STVX	a, (OUT1)(POS); \
	VPERM	d, VT0, INPERM, d; \
	VPERM	VT0, LASTIN, INPERM, VT0; \
	EOR(d, b); \
	EOR(VT0, c); \
	STVX	b, (OUT2)(POS); \
	STVX	c, (OUT3)(POS); \
	ADD	$64, POS

// PIECE stores size bytes of VT0 at OUT and advances, if SKEW has the bit.
#define PIECE(bit, STORE, size) \
	ANDCC	$bit, SKEW, T0; \
	BEQ	3(PC); \
	STORE	VT0, (OUT); \
	ADD	$size, OUT

TEXT ·chaCha20_ctr32_vsx(SB), NOSPLIT, $32-40
	LOAD_ARGS
	LEAVE_IF_LONG

	MOVD	$16, T1
	MOVD	$consts<>(SB), T0
	LVX	(T0), ROW0
	LVX	(T0)(T1), STEP
	ADD	$32, T0
	LVX	(T0), LANES

	MOVD	$15, T0
	LVSL	(KEY), VT0
	LVX	(KEY), ROW1
	LVX	(KEY)(T1), ROW2
	ADD	$31, KEY
	LVX	(KEY), VT1
	VPERM	ROW1, ROW2, VT0, ROW1
	VPERM	ROW2, VT1, VT0, ROW2
	LVSL	(COUNTER), VT0
	LVX	(COUNTER), ROW3
	LVX	(COUNTER)(T0), VT1
	VPERM	ROW3, VT1, VT0, ROW3

	MOVWZ	(COUNTER), T0
	SRD	$6, LEN, T1
	ADD	T1, T0
	MOVW	T0, (COUNTER)

	// A rotate of the identity permute is the permute that rotates.
	MOVD	$10, TEN
	LVSL	(POS), VT0
	VSPLTISW	$8, VT1
	VRLW	VT0, VT1, BY8
	VRLW	BY8, VT1, BY16
	VSPLTISW	$12, BY12
	VSPLTISW	$7, BY7

	LVSR	(OUT), KEYPERM
	VSPLTISB	$3, VT0
	EOR(VT0, KEYPERM)
	SUB	INP, OUT, T0
	LVSR	(T0), INPERM
	LVX	(INP), LASTIN

	// Loading by the last byte that each output vector needs keeps every load
	// within the input.
	ANDCC	$15, OUT, SKEW
	SUB	SKEW, INP, T0
	ADD	$15, T0, INP0
	ADD	$31, T0, INP1
	ADD	$47, T0, INP2
	ADD	$63, T0, INP3
	ADD	$16, OUT, OUT1
	ADD	$32, OUT, OUT2
	ADD	$48, OUT, OUT3
	MOVD	OUT, FIRST
	BEQ	dispatch
	MOVD	$head-16(SP), HEAD	// vector accesses round down
	MOVD	HEAD, FIRST

dispatch:
	RLDICRCC	$0, LEN, $55, QUADS
	BEQ	one_block

four_blocks:
	// In the first round only column 0 differs between the blocks.
	MOVD	TEN, CTR
	QUARTER(ROW0, ROW1, ROW2, ROW3, X0, X4, X8, X12)
	SPREAD(ROW0, X0, X1, X2, X3)
	SPREAD(ROW3, X12, X13, X14, X15)
	SPREAD(ROW2, X8, X9, X10, X11)
	SPREAD(ROW1, X4, X5, X6, X7)
	SUM(LANES, X12)
	QUARTER(X0, X4, X8, X12, X0, X4, X8, X12)
	BR	four_diagonals

four_columns:
	COLUMN_ROUND

four_diagonals:
	DIAGONAL_ROUND
	BDNZ	four_columns

	TRANSPOSE(0)
	TRANSPOSE(4)
	TRANSPOSE(8)
	TRANSPOSE(12)
	EMIT(FIRST, X0, X4, X8, X12)
	EMIT(OUT, X1, X5, X9, X13)
	EMIT(OUT, X2, X6, X10, X14)
	EMIT(OUT, X3, X7, X11, X15)
	MOVD	OUT, FIRST
	CMP	POS, QUADS
	BLT	four_blocks
	CMP	POS, LEN
	BEQ	edges

one_block:
	MOVD	TEN, CTR
	QUARTER(ROW0, ROW1, ROW2, ROW3, X0, X1, X2, X3)
	BR	one_diagonals

one_columns:
	QUARTER(X0, X1, X2, X3, X0, X1, X2, X3)

one_diagonals:
	TURN(12, 4)
	QUARTER(X0, X1, X2, X3, X0, X1, X2, X3)
	TURN(4, 12)
	BDNZ	one_columns

	EMIT(FIRST, X0, X1, X2, X3)
	MOVD	OUT, FIRST
	CMP	POS, LEN
	BLT	one_block

edges:
	CMP	SKEW, $0
	BEQ	done

	// The last SKEW bytes.
	ADD	$-1, INP
	LVX	(INP)(LEN), VT0
	VPERM	LASTKEY, LASTKEY, KEYPERM, VT1
	VPERM	LASTIN, VT0, INPERM, VT0
	EOR(VT1, VT0)
	ADD	LEN, OUT
	SUB	SKEW, OUT
	PIECE(8, STVEWX, 4)
	PIECE(8, STVEWX, 4)
	PIECE(4, STVEWX, 4)
	PIECE(2, STVEHX, 2)
	PIECE(1, STVEBX, 1)

	// The first 16-SKEW bytes.
	LVX	(HEAD), VT0
	MOVD	FIRST, OUT
	NEG	SKEW, SKEW
	PIECE(1, STVEBX, 1)
	PIECE(2, STVEHX, 2)
	PIECE(4, STVEWX, 4)
	PIECE(8, STVEWX, 4)
	PIECE(8, STVEWX, 4)

done:
	RET
