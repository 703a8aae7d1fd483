// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of ppcUpdate for long inputs. It folds each aligned vector onto the
// next six (see foldTable) until six are left, and slices those.

#define REST	R24	// the six vectors that are left

#define S0	V0	// what has been folded onto the next six vectors
#define S1	V1
#define S2	V2
#define S3	V3
#define S4	V4
#define S5	V5
#define LO	V6	// the vector to fold
#define HI	V7	// its high nibbles
#define VT0	V8
#define VT1	V9
#define FOUR	V10
#define ZERO	V11
// V16 to V23 hold the foldTable.

// TAP sets s to next plus the entries for LO and HI. A permute of a table with
// itself ignores all but the low four bits of an index.
#define TAP(lo, hi, next, s) \
	VPERM	lo, lo, LO, VT0; \
	VPERM	hi, hi, HI, VT1; \
	VXOR	VT0, next, s; \
	VXOR	VT1, s, s

// FOLD folds LO and loads the next vector, from P+i. Nothing is
// added to two of the six sums, so those stay where they are: S2 and S3 trade
// roles at each step, and so do S4 and S5.
#define FOLD(s2, s4, i) \
	VXOR	S0, LO, LO; \
	VSRB	LO, FOUR, HI; \
	TAP(V16, V17, S1, S0); \
	TAP(V18, V19, s2, S1); \
	TAP(V20, V21, s4, s2); \
	VPERM	V22, V22, LO, VT0; \
	LVX	(P)(i), LO; \
	VPERM	V23, V23, HI, VT1; \
	VXOR	VT0, VT1, s4

#define LOAD_TABLE(v) \
	LVX	(T0), v; \
	ADD	$16, T0

// SETTLE stores the vector of the rest at offset T0, and advances.
#define SETTLE(s) \
	LVX	(P)(T0), VT0; \
	VXOR	VT0, s, s; \
	STVX	s, (REST)(T0); \
	ADD	$16, T0

vectors:
	SRDCC	$const_logLongInput, LEN, T1
	BNE	insteps
	MOVD	$rest-97(SP), REST
	RLDICR	$0, REST, $59, REST
	MOVWBR	CRC, (REST)

	MOVD	ppcTables_fold(TABLES), T0
	LOAD_TABLE(V16)
	LOAD_TABLE(V17)
	LOAD_TABLE(V18)
	LOAD_TABLE(V19)
	LOAD_TABLE(V20)
	LOAD_TABLE(V21)
	LOAD_TABLE(V22)
	LVX	(T0), V23
	VSPLTISB	$4, FOUR
	VSPLTISB	$0, ZERO
	VSPLTISB	$0, S2
	VSPLTISB	$0, S3
	VSPLTISB	$0, S4
	VSPLTISB	$0, S5

	// Start from a CRC of zero, which leading zeros leave alone. So cancel the
	// bytes before P in its vector, and add CRC to the four bytes at P.
	LVSR	(P), VT1
	LVX	(P), S0
	VSPLTISB	$-1, VT0
	VPERM	VT0, ZERO, VT1, VT0
	VAND	VT0, S0, S0
	LVX	(REST), VT0
	VSLDOI	$4, ZERO, VT0, VT0
	VSLDOI	$12, VT0, ZERO, VT0
	VPERM	VT0, ZERO, VT1, S1
	VPERM	ZERO, VT0, VT1, VT0
	VXOR	VT0, S0, S0

	ANDCC	$15, P, T0
	SUB	T0, P
	ADD	T0, LEN
	LVX	(P), LO
	ADD	$(16-16*const_foldReach), LEN, T0
	SRD	$5, T0
	MOVD	T0, CTR
	MOVD	$16, T1
	ANDCC	$16, LEN, T0
	SUB	T0, P
	BNE	fold_odd

fold_even:
	FOLD(S2, S4, T1)

fold_odd:
	ADD	$32, P
	FOLD(S3, S5, R0)
	BDNZ	fold_even

	MOVD	$0, T0
	SETTLE(S0)
	SETTLE(S1)
	SETTLE(S2)
	SETTLE(S3)
	SETTLE(S4)
	SETTLE(S5)
	ADD	$(16*const_foldReach), P
	MOVD	$0, CRC
	MOVD	$const_foldReach, T0
	MOVD	T0, CTR

slice_rest:
	SLICE16(REST)
	BDNZ	slice_rest
	BR	under16
