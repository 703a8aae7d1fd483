// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Macros for the routines of CPUs older than POWER8.
//
// Short inputs are read as doublewords, which may be misaligned and may overlap
// but never leave the input. Long ones are read in aligned chunks. A chunk may
// reach outside the input, but it always holds an input byte, so it never
// touches another page.
//
// These CPUs can move data between vector and integer registers only through
// memory, which stalls. So vector code just finds the chunk that matters, and
// integer code reads that chunk again.
//
// Longer vector code is included from files of its own, because the assembler
// gives up on a skipped #if block that uses 100 macros.

// A chunk is the widest unit that the CPU can load.
#ifdef GOPPC64_noaltivec
#define LOGCHUNK	3
#else
#define LOGCHUNK	4
#endif
#define CHUNK	(1<<LOGCHUNK)

// IF_LONG goes to label if n bytes are too many for one run: see steps_ppc64.go.
#define IF_LONG(n, tmp, label) \
	SRDCC	$const_logLongInput, n, tmp; \
	BNE	label

#define ALIGN_DOWN(from, to)	RLDICR $0, from, $(63-LOGCHUNK), to

// I1 to I7 hold that many chunks, since lvx takes no displacement.
#define I1	R21
#define I2	R22
#define I3	R23
#define I4	R24
#define I5	R25
#define I6	R26
#define I7	R27

#define SET_I1_TO_I3 \
	MOVD	$(1*CHUNK), I1; \
	MOVD	$(2*CHUNK), I2; \
	MOVD	$(3*CHUNK), I3

#define SET_I4_TO_I7 \
	MOVD	$(4*CHUNK), I4; \
	MOVD	$(5*CHUNK), I5; \
	MOVD	$(6*CHUNK), I6; \
	MOVD	$(7*CHUNK), I7

// These count down CTR, and go to label while it lasts and the condition holds.
#define BDNZ_IF(bit, label)	BC 8, bit, label
#define BDNZ_IF_NOT(bit, label)	BC 0, bit, label

// SPLAT_WORD copies the low byte of r to its other bytes.
#define SPLAT_WORD(r) \
	RLDIMI	$8, r, $48, r; \
	RLDIMI	$16, r, $32, r; \
	RLDIMI	$32, r, $0, r

#define LOW7	R20
#define SET_LOW7	MOVD $0x7f7f7f7f7f7f7f7f, LOW7

// With AltiVec there is a table for that: see splats_ppc64.s. SPLAT_ROW gives the
// offset of the row for the low byte of r.
#define SPLATS	R28
#define SET_SPLATS	MOVD $·splats(SB), SPLATS
#define SPLAT_ROW(r, row)	RLWNM $4, r, $20, $27, row
#define LOAD_LOW7	MOVD (16*0x7f)(SPLATS), LOW7

// ZERO_BYTES sets each byte of mask to 0x80 if that byte of x is zero, and to 0
// otherwise, and compares mask with 0 in CR0. The better known test that
// subtracts 0x01... is shorter, but its borrow can mark an earlier byte.
#define ZERO_BYTES(x, mask) \
	AND	x, LOW7, mask; \
	ADD	LOW7, mask; \
	OR	x, mask; \
	NORCC	LOW7, mask, mask
