// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "textflag.h"

// See memmove Go doc for important implementation constraints.
//
// Why pointers stay whole. They can be present only if to, from and n are all
// multiples of 8. Then every doubleword access below is aligned, because it
// lies a multiple of 8 from one end, and so it is atomic. Where the accesses
// from the two ends overlap, a word is written twice with its final value.
// lvx and stvx move one aligned quadword, which holds two whole words, and
// vperm shifts by 0 or 8, so each word stored comes from a single load.
// The architecture does not promise that a vector access is atomic. We need
// only that a core never splits an aligned one inside a doubleword: it lies in
// one cache line, and the path to the cache is at least as wide as for ld and
// std. Upstream asks the same of lxvd2x and stxvd2x, even misaligned.
//
// Nothing outside the destination is written. lvx may read outside the source,
// but only within a quadword that holds a source byte, so never another page.

#define DST	R3
#define SRC	R4
#define N	R5
#define DEND	R6	// one past the destination
#define SEND	R7	// one past the source
#define TMP	R8

// Words counted from the head and from the tail.
#define H0	R9
#define H1	R10
#define T0	R11
#define T1	R12

// Long moves only. Short ones hold more head and tail words in R14 to R25.
#define I1	R14	// I1 to I8: that many chunks, negative when going backward
#define I2	R15
#define I3	R16
#define I4	R17
#define I5	R18
#define I6	R19
#define I7	R20
#define I8	R21
#define TO	R22	// next chunk to store, aligned
#define FROM	R23	// next chunk to load

// A chunk is the widest unit that the CPU can move.
#ifdef GOPPC64_noaltivec
#define LOGCHUNK	3
#define LOAD	MOVD
#define STORE	MOVD
#define C0	R24
#define C1	R25
#define C2	R26
#define C3	R27
#else
#define LOGCHUNK	4
#define LOAD	LVX
#define STORE	STVX
#define C0	V0
#define C1	V1
#define C2	V2
#define C3	V3
#define SHIFT	V17	// picks a chunk out of two quadwords of the source
#define OUT0	V18
#define OUT1	V19
#endif
#define CHUNK	(1<<LOGCHUNK)

#define LOAD_ENDS(off, head, tail) \
	MOVD	(off)(SRC), head; \
	MOVD	(-8-off)(SEND), tail

#define STORE_ENDS(off, head, tail) \
	MOVD	head, (off)(DST); \
	MOVD	tail, (-8-off)(DEND)

// MOVE_ENDS moves one unit from the start, and one from index TMP.
#define MOVE_ENDS(load, store) \
	load	(SRC), H0; \
	load	(SRC)(TMP), T0; \
	store	H0, (DST); \
	store	T0, (DST)(TMP)

#define RETURN_ENDS \
	STORE_ENDS(8, H1, T1); \
	STORE_ENDS(0, H0, T0); \
	RET

#define SET_I1_TO_I7(step) \
	MOVD	$(1*step), I1; \
	MOVD	$(2*step), I2; \
	MOVD	$(3*step), I3; \
	MOVD	$(4*step), I4; \
	MOVD	$(5*step), I5; \
	MOVD	$(6*step), I6; \
	MOVD	$(7*step), I7

#define SET_INDEXES(step) \
	SET_I1_TO_I7(step); \
	MOVD	$(8*step), I8

#define ADVANCE(i) \
	ADD	i, FROM; \
	ADD	i, TO

// COPYn moves the n chunks at the given indexes.
#define COPY1 \
	LOAD	(FROM)(R0), C0; \
	STORE	C0, (TO)(R0)

#define COPY2(i, j) \
	LOAD	(FROM)(i), C0; \
	LOAD	(FROM)(j), C1; \
	STORE	C0, (TO)(i); \
	STORE	C1, (TO)(j)

#define COPY4(i, j, k, l) \
	LOAD	(FROM)(i), C0; \
	LOAD	(FROM)(j), C1; \
	LOAD	(FROM)(k), C2; \
	LOAD	(FROM)(l), C3; \
	STORE	C0, (TO)(i); \
	STORE	C1, (TO)(j); \
	STORE	C2, (TO)(k); \
	STORE	C3, (TO)(l)

// FINISH moves the whole chunks in N bytes with the given macros, stores the
// two ends and returns. Its last five arguments name its labels.
#define FINISH(move4, move2, move1, by8, by4, by2, by1, ends) \
	SRDCC	$(LOGCHUNK+3), N, TMP; \
	BEQ	by4; \
	MOVD	TMP, CTR; \
by8: \
	move4(R0, I1, I2, I3); \
	move4(I4, I5, I6, I7); \
	ADVANCE(I8); \
	BDNZ	by8; \
by4: \
	ANDCC	$(4*CHUNK), N, TMP; \
	BEQ	by2; \
	move4(R0, I1, I2, I3); \
	ADVANCE(I4); \
by2: \
	ANDCC	$(2*CHUNK), N, TMP; \
	BEQ	by1; \
	move2(R0, I1); \
	ADVANCE(I2); \
by1: \
	ANDCC	$CHUNK, N, TMP; \
	BEQ	ends; \
	move1; \
ends: \
	RETURN_ENDS

// func memmove(to, from unsafe.Pointer, n uintptr)
TEXT runtime·memmove<ABIInternal>(SB), NOSPLIT|NOFRAME, $0-24
	// Up to 128 bytes are loaded, from both ends inward, before any is
	// stored, so overlap does not matter.
	CMPU	N, $16
	BGT	over16
	ADDCCC	$-8, N, TMP
	BLT	under8
	MOVE_ENDS(MOVD, MOVD)
	RET

over16:
	CMPU	N, $64
	ADD	N, SRC, SEND
	ADD	N, DST, DEND
	LOAD_ENDS(0, H0, T0)
	BGT	over64
	CMPU	N, $32
	LOAD_ENDS(8, H1, T1)
	BLE	upto32
	LOAD_ENDS(16, R14, R15)
	LOAD_ENDS(24, R16, R17)
	STORE_ENDS(24, R16, R17)
	STORE_ENDS(16, R14, R15)
upto32:
	RETURN_ENDS

over64:
	CMPU	N, $128
	LOAD_ENDS(8, H1, T1)
	BGT	over128
	CMPU	N, $96
	LOAD_ENDS(16, R14, R15)
	LOAD_ENDS(24, R16, R17)
	LOAD_ENDS(32, R18, R19)
	LOAD_ENDS(40, R20, R21)
	BLE	upto96
	LOAD_ENDS(48, R22, R23)
	LOAD_ENDS(56, R24, R25)
	STORE_ENDS(56, R24, R25)
	STORE_ENDS(48, R22, R23)
upto96:
	STORE_ENDS(40, R20, R21)
	STORE_ENDS(32, R18, R19)
	STORE_ENDS(24, R16, R17)
	STORE_ENDS(16, R14, R15)
	RETURN_ENDS

under8:
	ADDCCC	$-4, N, TMP
	BLT	under4
	MOVE_ENDS(MOVWZ, MOVW)
	RET

under4:
	ADDCCC	$-2, N, TMP
	BLT	under2
	MOVE_ENDS(MOVHZ, MOVH)
	RET

under2:
	CMPU	N, $0
	BEQ	CR0, LR
	MOVBZ	(SRC), H0
	MOVB	H0, (DST)
	RET

over128:
#ifndef GOPPC64_noaltivec
#include "memmove_medium_ppc64.h"
over256:
#endif
	// The aligned chunks of the destination are moved in a loop. The 16
	// bytes at each end, which are in registers, are stored last and cover
	// the rest. Both directions share the loop: only the indexes differ.
	SUB	SRC, DST, TMP
	CMPU	TMP, N
	BLT	backward	// the destination starts inside the source
	ADD	$(CHUNK-1), DST, TO
	RLDICR	$0, TO, $(63-LOGCHUNK), TO
	SUB	TO, DEND, N
	SUB	TMP, TO, FROM
	SET_INDEXES(CHUNK)
#ifndef GOPPC64_noaltivec
	ANDCC	$15, FROM, TMP
	BNE	shiftforward
#endif
copy:
	FINISH(COPY4, COPY2, COPY1, copy8, copy4, copy2, copy1, copyends)

backward:
	CMP	DST, SRC
	BEQ	CR0, LR
	RLDICR	$0, DEND, $(63-LOGCHUNK), TO
	SUB	DST, TO, N
	ADD	$-CHUNK, TO
	SUB	TMP, TO, FROM
	SET_INDEXES(-CHUNK)
#ifndef GOPPC64_noaltivec
	ANDCC	$15, FROM, TMP
	BNE	shiftbackward
#endif
	BR	copy

// The AltiVec parts are files of their own because the assembler gives up on a
// skipped #if block that uses 100 macros.
#ifndef GOPPC64_noaltivec
#include "memmove_altivec_ppc64.h"
#endif
