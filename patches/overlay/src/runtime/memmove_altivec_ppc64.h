// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of memmove for a source that is not aligned as the destination is.

#define CARRY	V4	// the source quadword loaded last

// SHIFTn is COPYn with a shift.
#define SHIFT1 \
	LVX	(FROM)(R0), C0; \
	VPERM	CARRY, C0, SHIFT, OUT0; \
	STVX	OUT0, (TO)(R0)

#define SHIFT2(i, j) \
	LVX	(FROM)(i), C0; \
	VPERM	CARRY, C0, SHIFT, OUT0; \
	LVX	(FROM)(j), CARRY; \
	VPERM	C0, CARRY, SHIFT, OUT1; \
	STVX	OUT0, (TO)(i); \
	STVX	OUT1, (TO)(j)

#define SHIFT4(i, j, k, l) \
	LVX	(FROM)(i), C0; \
	LVX	(FROM)(j), C1; \
	LVX	(FROM)(k), C2; \
	VPERM	CARRY, C0, SHIFT, OUT0; \
	LVX	(FROM)(l), CARRY; \
	VPERM	C0, C1, SHIFT, OUT1; \
	VPERM	C1, C2, SHIFT, C0; \
	VPERM	C2, CARRY, SHIFT, C1; \
	STVX	OUT0, (TO)(i); \
	STVX	OUT1, (TO)(j); \
	STVX	C0, (TO)(k); \
	STVX	C1, (TO)(l)

shiftbackward:
	// CARRY is the higher quadword of each pair. Flipping bit 4 of the
	// permutation exchanges the roles of vperm's two inputs.
	LVSL	(FROM)(R0), SHIFT
	VSPLTISB	$-16, C0
	VXOR	SHIFT, C0, SHIFT
	ADD	$16, FROM, TMP
	LVX	(TMP)(R0), CARRY
	BR	shift

shiftforward:
	LVSL	(FROM)(R0), SHIFT
	LVX	(FROM)(R0), CARRY
	ADD	$16, FROM
shift:
	FINISH(SHIFT4, SHIFT2, SHIFT1, shift8, shift4, shift2, shift1, shiftends)
