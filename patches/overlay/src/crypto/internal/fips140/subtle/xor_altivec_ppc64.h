// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of xorBytes for sources that are not aligned as dst is.

#define ASHIFT	V0	// picks a chunk out of two quadwords of a
#define BSHIFT	V1
#define AEVEN	V2	// alternate quadwords of a and of b
#define AODD	V3
#define BEVEN	V4
#define BODD	V5

// SHIFTED is ALIGNED for sources of any alignment, which then run 15 bytes ahead.
#define SHIFTED(i, aprev, anext, bprev, bnext) \
	LVX	(A)(i), anext; \
	LVX	(B)(i), bnext; \
	VPERM	aprev, anext, ASHIFT, X; \
	VPERM	bprev, bnext, BSHIFT, Y; \
	VXOR	X, Y, X; \
	STVX	X, (TO)(i)

// PRIME readies source p for SHIFTED. With lvsr of the negated address, an
// aligned source selects the second quadword of each pair, so no quadword is
// loaded unless it holds a byte of the source.
#define PRIME(p, shift, prev) \
	NEG	p, TMP; \
	LVSR	(TMP)(R0), shift; \
	LVX	(p)(R0), prev; \
	ADD	$15, p

shifted:
	PRIME(A, ASHIFT, AEVEN)
	PRIME(B, BSHIFT, BEVEN)
	WALK(SHIFTED, shifted4, shifted2, shifted1)
	BR	ends32
