// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"
#include "scan_ppc64.h"

// Comparison for order and for equality. They share the loop for long inputs.

#define A	R3
#define B	R4
#define N	R5	// bytes to compare
#define AEND	R7	// A+N
#define BEND	R8	// B+N
#define X	R9	// from A
#define Y	R10	// from B
#define TMP	R12
#define TIE	R14	// the result if all N bytes are equal
#define ORDER	R15	// -1 to return the order of a difference, 0 to return 0
#define OFF	R16

#define VA	V0
#define VB	V1
#define EVEN	V2	// EVEN and ODD: alternate quadwords of a misaligned B
#define ODD	V3
#define SHIFT	V4

// CHECK goes to differ unless the same bytes are at a and b.
#define CHECK(load, a, b) \
	load	a, X; \
	load	b, Y; \
	CMPU	X, Y; \
	BNE	differ

#define HEAD(off)	CHECK(MOVD, (off)(A), (off)(B))
#define TAIL(off)	CHECK(MOVD, (-off)(AEND), (-off)(BEND))

#define SET_ENDS \
	ADD	N, A, AEND; \
	ADD	N, B, BEND

// FROM8 checks 8 <= N <= 64 bytes in order, and falls through if none differs.
// For other N it goes to under8, or to long after the first 16 bytes.
#define FROM8 \
	CMPU	N, $8; \
	BLT	under8; \
	HEAD(0); \
	CMPU	N, $16; \
	SET_ENDS; \
	BLE	last8; \
	HEAD(8); \
	CMPU	N, $32; \
	BLE	last16; \
	CMPU	N, $64; \
	BGT	long; \
	HEAD(16); \
	HEAD(24); \
	CMPU	N, $48; \
	BLE	last16; \
	TAIL(32); \
	TAIL(24); \
last16: \
	TAIL(16); \
last8: \
	TAIL(8)

// UNDER8 checks N < 8 bytes in order, and goes to same if none differs.
#define UNDER8 \
	SET_ENDS; \
	CMPU	N, $4; \
	BLT	under4; \
	CHECK(MOVWZ, (A), (B)); \
	CHECK(MOVWZ, -4(AEND), -4(BEND)); \
	BR	same; \
under4: \
	CMPU	N, $1, CR1; \
	BLT	CR1, same; \
	CHECK(MOVBZ, (A), (B)); \
	BEQ	CR1, same; \
	CHECK(MOVHZ, -2(AEND), -2(BEND)); \
	BR	same

// SIGN sets r to -1 if X < Y and to 1 otherwise.
#define SIGN(r) \
	SUBC	Y, X, r; \
	SUBE	r, r, r; \
	OR	$1, r

// func memequal_varlen(a, b unsafe.Pointer) bool
TEXT runtime·memequal_varlen<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-17
	MOVD	8(R11), N	// the compiler stores the size in the closure
	BR	runtime·memequal<ABIInternal>(SB)

// func memequal(a, b unsafe.Pointer, size uintptr) bool
TEXT runtime·memequal<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-25
	FROM8
same:
	MOVD	$1, R3
	RET
differ:
	MOVD	$0, R3
	RET
under8:
	UNDER8
long:
	MOVD	$1, TIE
	MOVD	$0, ORDER
	BR	comparelong<>(SB)

// func Compare(a, b []byte) int
TEXT ·Compare<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-56
	MOVD	R6, R5
	MOVD	R7, R6
	BR	runtime·cmpstring<ABIInternal>(SB)

// func cmpstring(a, b string) int
TEXT runtime·cmpstring<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-40
	// On entry R4 = len(a), R5 = b and R6 = len(b).
	SUBC	R6, R4, TIE	// len(a)-len(b), until its sign is needed
	SUBE	TMP, TMP, TMP	// -1 if a is shorter
	MOVD	R5, B
	AND	TIE, TMP, N
	ADD	R6, N
	FROM8
same:
	// addic carries unless TIE is 0, and TMP is -1 or 0.
	ADDC	$-1, TIE, R3
	SUBE	R3, TIE, R3
	OR	TMP, R3
	RET
differ:
	SIGN(R3)
	RET
under8:
	UNDER8
long:
	ADDC	$-1, TIE, X
	SUBE	X, TIE, TIE
	OR	TMP, TIE
	MOVD	$-1, ORDER
	BR	comparelong<>(SB)

// ALIGNED goes to hit if the chunks at index i differ.
#ifdef GOPPC64_noaltivec
#define ALIGNED(i, hit, prev, next)	CHECK(MOVD, (A)(i), (B)(i))
#else
#define ALIGNED(i, hit, prev, next) \
	LVX	(A)(i), VA; \
	LVX	(B)(i), VB; \
	VCMPEQUBCC	VA, VB, VA; \
	BGE	CR6, hit
#endif

#define ADVANCE(chunks) \
	ADD	$(chunks*CHUNK), A; \
	ADD	$(chunks*CHUNK), B

// WALK applies step to the whole chunks in N bytes, and goes to tail if none
// differs. Its last four arguments name its labels.
#define WALK(step, by8, by4, by2, by1) \
	SRDCC	$(LOGCHUNK+3), N, TMP; \
	BEQ	by4; \
	MOVD	TMP, CTR; \
	IF_LONG(N, TMP, insteps); \
	SET_I4_TO_I7; \
by8: \
	step(R0, hit0, EVEN, ODD); \
	step(I1, hit1, ODD, EVEN); \
	step(I2, hit2, EVEN, ODD); \
	step(I3, hit3, ODD, EVEN); \
	step(I4, hit4, EVEN, ODD); \
	step(I5, hit5, ODD, EVEN); \
	step(I6, hit6, EVEN, ODD); \
	step(I7, hit7, ODD, EVEN); \
	ADVANCE(8); \
	BDNZ	by8; \
by4: \
	ANDCC	$(4*CHUNK), N, TMP; \
	BEQ	by2; \
	step(R0, hit0, EVEN, ODD); \
	step(I1, hit1, ODD, EVEN); \
	step(I2, hit2, EVEN, ODD); \
	step(I3, hit3, ODD, EVEN); \
	ADVANCE(4); \
by2: \
	ANDCC	$(2*CHUNK), N, TMP; \
	BEQ	by1; \
	step(R0, hit0, EVEN, ODD); \
	step(I1, hit1, ODD, EVEN); \
	ADVANCE(2); \
by1: \
	ANDCC	$CHUNK, N, TMP; \
	BEQ	tail; \
	step(R0, hit0, EVEN, ODD)

// comparelong finishes a comparison of more than 64 bytes whose first 16 are
// equal. It takes A, B, AEND, BEND, TIE and ORDER.
TEXT comparelong<>(SB), NOSPLIT|NOFRAME, $0-0
	SUBCC	A, B, OFF
	BEQ	same
	ADD	$16, A
	ALIGN_DOWN(A, A)
	ADD	A, OFF, B
	SUB	A, AEND, N
	ADD	$-1, N	// a last whole chunk is left to tail
	SET_I1_TO_I3
#ifndef GOPPC64_noaltivec
	ANDCC	$15, B, TMP
	BNE	shifted
#endif
	WALK(ALIGNED, aligned8, aligned4, aligned2, aligned1)
tail:
	TAIL(16)
	TAIL(8)
same:
	MOVD	TIE, R3
	RET

#ifndef GOPPC64_noaltivec
#include "compare_altivec_ppc64.h"
#endif
differ:
	SIGN(R3)
	AND	ORDER, R3
	RET
insteps:
	BR	comparerest<>(SB)

// comparerest has Go code finish from A on. That needs more room to spill its
// arguments than the callers of memequal and cmpstring leave.
TEXT comparerest<>(SB), NOSPLIT, $40-0
	NO_LOCAL_POINTERS
	ADD	A, OFF, B
	SUB	A, AEND, N
	MOVD	TIE, R6
	MOVD	ORDER, R7
	BL	·compareInSteps<ABIInternal>(SB)
	RET
