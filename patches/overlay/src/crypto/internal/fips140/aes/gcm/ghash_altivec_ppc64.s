// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !ppc64.noaltivec && !purego

#include "textflag.h"

// Constant-time GHASH on AltiVec.
//
// Two vperms, indexed by the nibbles of a block, give byte j of the product of
// H with each of the block's 16 bytes. That column belongs j bytes further
// along, so Horner's rule over the 16 columns gives the 31-byte product.
//
// A GCM is copied by value, so its tables have no fixed alignment. They are
// loaded as the 33 aligned vectors that they touch, and the misalignment is
// added to the indexes: vperm then finds each table across two neighbours.

#define KEY	R3
#define STATE	R4
#define DATA	R5
#define TMP	R6

// Vector loads and stores take their offsets in registers.
#define AT4	R7
#define AT8	R8
#define AT12	R9
#define AT15	R10
#define AT16	R11
#define AT32	R12
#define AT48	R14

// The first 19 vectors of the key stay in V0 to V18. The others are loaded for
// each block, from these addresses.
#define KEY19	R15
#define KEY23	R16
#define KEY27	R17
#define KEY31	R18

#define LOW	V19	// the state, and terms below x¹²⁸ of the product
#define HIGH	V20	// the terms above
#define INDEXHI	V21
#define INDEXLO	V22
#define T0	V23
#define T1	V24
#define T2	V25
#define T3	V26
#define ZERO	V27
#define FOUR	V28
#define NIBBLE	V29
#define SKEW	V30	// the misalignment of the key, in every byte
#define ALIGN	V31	// aligns the data

#define SET_OFFSETS \
	MOVD	$4, AT4; \
	MOVD	$8, AT8; \
	MOVD	$12, AT12; \
	MOVD	$15, AT15; \
	MOVD	$16, AT16

// LOAD reads the 16 bytes at p, given their lvsl.
#define LOAD(p, align, v) \
	LVX	(p), v; \
	LVX	(p)(AT15), T1; \
	VPERM	v, T1, align, v

// STORE_WORDS writes v, already rotated, to p, which is aligned to a word.
#define STORE_WORDS(v, p) \
	STVEWX	v, (p); \
	STVEWX	v, (p)(AT4); \
	STVEWX	v, (p)(AT8); \
	STVEWX	v, (p)(AT12)

#define LOAD4(p, a, b, c, d) \
	LVX	(p), a; \
	LVX	(p)(AT16), b; \
	LVX	(p)(AT32), c; \
	LVX	(p)(AT48), d

// COLUMN multiplies the product by x⁸ and adds the column whose tables lie
// across a, b and c.
#define COLUMN(a, b, c) \
	VPERM	a, b, INDEXHI, T0; \
	VPERM	b, c, INDEXLO, T1; \
	VSLDOI	$15, LOW, HIGH, HIGH; \
	VSLDOI	$15, ZERO, LOW, LOW; \
	VXOR	T0, T1, T0; \
	VXOR	LOW, T0, LOW

// LOADED_COLUMN is COLUMN with b and c at the given offsets from p.
#define LOADED_COLUMN(a, p, atB, atC, c) \
	LVX	(p)(atB), T1; \
	LVX	(p)(atC), c; \
	COLUMN(a, T1, c)

// func ghashAsm(k *ghashKey, y *element, data *byte, blocks int)
TEXT ·ghashAsm(SB), NOSPLIT, $0-32
	MOVD	k+0(FP), KEY
	MOVD	y+8(FP), STATE
	MOVD	data+16(FP), DATA
	MOVD	blocks+24(FP), TMP
	MOVD	TMP, CTR
	SET_OFFSETS
	MOVD	$32, AT32
	MOVD	$48, AT48
	LOAD4(KEY, V0, V1, V2, V3)
	ADD	$(4*16), KEY, TMP
	LOAD4(TMP, V4, V5, V6, V7)
	ADD	$(8*16), KEY, TMP
	LOAD4(TMP, V8, V9, V10, V11)
	ADD	$(12*16), KEY, TMP
	LOAD4(TMP, V12, V13, V14, V15)
	ADD	$(16*16), KEY, TMP
	LVX	(TMP), V16
	LVX	(TMP)(AT16), V17
	LVX	(TMP)(AT32), V18
	ADD	$(19*16), KEY, KEY19
	ADD	$(23*16), KEY, KEY23
	ADD	$(27*16), KEY, KEY27
	ADD	$(31*16), KEY, KEY31
	LVSL	(KEY), SKEW
	VSPLTB	$0, SKEW, SKEW
	VSPLTISB	$0, ZERO
	VSPLTISB	$4, FOUR
	VSPLTISB	$15, NIBBLE
	LVSL	(STATE), ALIGN
	LOAD(STATE, ALIGN, LOW)
	LVSL	(DATA), ALIGN

block:
	LOAD(DATA, ALIGN, T0)
	ADD	$16, DATA
	VXOR	LOW, T0, LOW
	VSRB	LOW, FOUR, INDEXHI
	VAND	LOW, NIBBLE, INDEXLO
	VADDUBM	INDEXHI, SKEW, INDEXHI
	VADDUBM	INDEXLO, SKEW, INDEXLO

	VPERM	V0, V1, INDEXHI, T0
	VPERM	V1, V2, INDEXLO, T1
	VSPLTISB	$0, HIGH
	VXOR	T0, T1, LOW
	COLUMN(V2, V3, V4)
	COLUMN(V4, V5, V6)
	COLUMN(V6, V7, V8)
	COLUMN(V8, V9, V10)
	COLUMN(V10, V11, V12)
	COLUMN(V12, V13, V14)
	COLUMN(V14, V15, V16)
	COLUMN(V16, V17, V18)
	LOADED_COLUMN(V18, KEY19, R0, AT16, T2)
	LOADED_COLUMN(T2, KEY19, AT32, AT48, T3)
	LOADED_COLUMN(T3, KEY23, R0, AT16, T2)
	LOADED_COLUMN(T2, KEY23, AT32, AT48, T3)
	LOADED_COLUMN(T3, KEY27, R0, AT16, T2)
	LOADED_COLUMN(T2, KEY27, AT32, AT48, T3)
	LOADED_COLUMN(T3, KEY31, R0, AT16, T2)

	// Add HIGH times 1 + x + x² + x⁷. Its last byte is zero, so nothing
	// is shifted out.
	VSPLTISB	$1, T0
	VSPLTISB	$2, T1
	VSPLTISB	$7, T2
	VSR	HIGH, T0, T0
	VSR	HIGH, T1, T1
	VSR	HIGH, T2, T2
	VXOR	LOW, HIGH, LOW
	VXOR	T0, T1, T0
	VXOR	LOW, T2, LOW
	VXOR	LOW, T0, LOW
	BDNZ	block

	LVSR	(STATE), ALIGN
	VPERM	LOW, LOW, ALIGN, LOW
	STORE_WORDS(LOW, STATE)
	RET

// In fillTables, V0 to V7 are the multiples of H. For each bit of a nibble, a
// MASK is -1 in the entries whose index has that bit, and a PICK selects byte j
// of a multiple in those entries and zero in the others.
#define MASK8	V8
#define MASK4	V9
#define MASK2	V10
#define MASK1	V11
#define PICK8	V12
#define PICK4	V13
#define PICK2	V14
#define PICK1	V15
#define ENTRIES	V16	// 0 to 15, rotated as STORE_WORDS needs
#define NOTHING	V17	// 16, which selects from ZERO

#define MULTIPLE(v)	LOAD(DATA, ALIGN, v); ADD $16, DATA

#define SELECTORS(bit, mask, pick) \
	VSPLTISB	$bit, T0; \
	VAND	ENTRIES, T0, mask; \
	VCMPEQUB	mask, T0, mask; \
	VOR	NOTHING, NOTHING, pick

#define TABLE(a, b, c, d) \
	VPERM	a, ZERO, PICK8, T0; \
	VPERM	b, ZERO, PICK4, T1; \
	VPERM	c, ZERO, PICK2, T2; \
	VPERM	d, ZERO, PICK1, T3; \
	VXOR	T0, T1, T0; \
	VXOR	T2, T3, T2; \
	VXOR	T0, T2, T0; \
	STORE_WORDS(T0, KEY); \
	ADD	$16, KEY

// func fillTables(k *ghashKey, multiples *[8]element)
TEXT ·fillTables(SB), NOSPLIT, $0-16
	MOVD	k+0(FP), KEY
	MOVD	multiples+8(FP), DATA
	SET_OFFSETS
	LVSL	(DATA), ALIGN
	MULTIPLE(V0); MULTIPLE(V1); MULTIPLE(V2); MULTIPLE(V3)
	MULTIPLE(V4); MULTIPLE(V5); MULTIPLE(V6); MULTIPLE(V7)
	LVSR	(KEY), ENTRIES
	VSPLTISB	$0, ZERO
	VSPLTISB	$8, NOTHING
	VADDUBM	NOTHING, NOTHING, NOTHING
	SELECTORS(8, MASK8, PICK8)
	SELECTORS(4, MASK4, PICK4)
	SELECTORS(2, MASK2, PICK2)
	SELECTORS(1, MASK1, PICK1)
	MOVD	AT16, CTR

column:
	VADDUBM	PICK8, MASK8, PICK8
	VADDUBM	PICK4, MASK4, PICK4
	VADDUBM	PICK2, MASK2, PICK2
	VADDUBM	PICK1, MASK1, PICK1
	TABLE(V0, V1, V2, V3)
	TABLE(V4, V5, V6, V7)
	BDNZ	column
	RET
