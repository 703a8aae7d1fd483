// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"
#include "scan_ppc64.h"

// C is the byte sought. It is in every byte of the register once words are searched.
#define S	R3
#define N	R4
#define OFF	R7	// index of the word being searched
#define P	R8	// the chunk searched last
#define X	R9
#define MASK	R10
#define TMP	R11
#define LEFT	R12	// chunks still to search
#define LAST	R14	// N-1
#define ROW	R15	// of C in SPLATS
#define ONES	R16	// 1 in every byte

#define VC	V0	// the byte sought, in every byte
#define VX	V1

// MATCHES marks in MASK the bytes of X that are C, and compares MASK with 0 in CR0.
// cmpb does not need LOW7.
#ifdef GOPPC64_noldbrx
#define MATCHES	XOR C, X; ZERO_BYTES(X, MASK)
#define FOR_MATCHES(set)	set
#else
#define MATCHES	CMPB C, X, MASK; CMPU MASK, $0
#define FOR_MATCHES(set)
#endif

// WORD_AT goes to hit, with the matches in MASK, if the word at addr holds C.
#define WORD_AT(addr, hit) \
	MOVD	addr, X; \
	MATCHES; \
	BNE	hit

// FIRST_MATCH sets r to the index in its word of the first match in MASK.
#define FIRST_MATCH(r) \
	CNTLZD	MASK, r; \
	SRD	$3, r

// RETURN_MATCH returns the first match in the word at P, which may end after
// the input. If the match is out there, it falls through.
#define RETURN_MATCH \
	SUB	S, P, OFF; \
	FIRST_MATCH(R3); \
	ADD	OFF, R3; \
	CMPU	R3, N; \
	BLT	CR0, LR

// QUADWORD_AT sets CR6EQ unless the quadword at addr holds C.
#define QUADWORD_AT(addr) \
	LVX	addr, VX; \
	VCMPEQUBCC	VX, VC, VX

// ROUGH sets the top bit of some byte of r if the word in x holds C. It changes x.
#define ROUGH(x, r) \
	XOR	C, x; \
	SUB	ONES, x, r; \
	ANDN	x, r, r

// Each function has its own copy of the code, since most calls are too short to
// spare a move and a jump.

// func IndexByte(b []byte, c byte) int
TEXT ·IndexByte<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-40
#define C	R6
#include "indexbyte_ppc64.h"
#undef C

// func IndexByteString(s string, c byte) int
TEXT ·IndexByteString<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-32
#define C	R5
#include "indexbyte_ppc64.h"
