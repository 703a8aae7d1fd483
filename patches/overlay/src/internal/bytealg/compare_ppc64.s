// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"
#include "scan_ppc64.h"

// Comparison for order and for equality. Both include compare_ppc64.h.

#define A	R3
#define B	R4
#define N	R5	// bytes to compare
#define AT8	R7	// N-8
#define AT16	R8	// N-16
#define X	R9	// from A
#define Y	R10	// from B
#define TMP	R12
#define EXCESS	R14	// len(a)-len(b)
#define SHORTER	R15	// -1 if that is negative, and otherwise 0
#define OFF	R16
#define LEFT	R17	// bytes from OFF on, less one
#define A2	R18	// other pointers into A and B
#define B2	R19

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
#define AT(load, i)	CHECK(load, (A)(i), (B)(i))

// ALIGNED sets CR6LT if the quadwords at OFF from a and b are equal.
#define ALIGNED(a, b) \
	LVX	(a)(OFF), VA; \
	LVX	(b)(OFF), VB; \
	VCMPEQUBCC	VA, VB, VA

// SHIFTED is ALIGNED for a misaligned b, which then runs one quadword ahead.
#define SHIFTED(a, b, prev, next) \
	LVX	(b)(OFF), next; \
	LVX	(a)(OFF), VA; \
	VPERM	prev, next, SHIFT, VB; \
	VCMPEQUBCC	VA, VB, VA

// func memequal_varlen(a, b unsafe.Pointer) bool
TEXT runtime·memequal_varlen<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-17
	MOVD	8(R11), N	// the compiler stores the size in the closure
	BR	runtime·memequal<ABIInternal>(SB)

// func memequal(a, b unsafe.Pointer, size uintptr) bool
TEXT runtime·memequal<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-25
#define RETURN_SAME	MOVD $1, R3; RET
#include "compare_ppc64.h"
#undef RETURN_SAME
previous:
current:
differ:
	MOVD	$0, R3
	RET
insteps:
	MOVD	$1, R6
	MOVD	$0, R7
	BR	comparerest<>(SB)

// func Compare(a, b []byte) int
TEXT ·Compare<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-56
	MOVD	R6, R5
	MOVD	R7, R6
	BR	runtime·cmpstring<ABIInternal>(SB)

// TIE sets r to the sign of EXCESS: addic carries unless that is 0.
#define TIE(r) \
	ADDC	$-1, EXCESS, r; \
	SUBE	r, EXCESS, r; \
	OR	SHORTER, r

// func cmpstring(a, b string) int
TEXT runtime·cmpstring<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-40
	// On entry R4 = len(a), R5 = b and R6 = len(b).
	SUBC	R6, R4, EXCESS
	SUBE	SHORTER, SHORTER, SHORTER
	MOVD	R5, B
	AND	EXCESS, SHORTER, N
	ADD	R6, N
#define RETURN_SAME	TIE(R3); RET
#include "compare_ppc64.h"
#ifndef GOPPC64_noaltivec
previous:
	ADD	$-16, OFF
current:
	AT(MOVD, OFF)
	ADD	$8, OFF
	MOVD	(A)(OFF), X
	MOVD	(B)(OFF), Y
#endif
differ:
	// -1 if X < Y, and otherwise 1.
	SUBC	Y, X, R3
	SUBE	R3, R3, R3
	OR	$1, R3
	RET
insteps:
	TIE(R6)
	MOVD	$-1, R7
	BR	comparerest<>(SB)

// comparerest passes its arguments on. The Go code needs more room to spill
// them than the callers of memequal and cmpstring leave.
TEXT comparerest<>(SB), NOSPLIT, $40-0
	NO_LOCAL_POINTERS
	BL	·compareInSteps<ABIInternal>(SB)
	RET
