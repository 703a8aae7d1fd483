// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// IndexByte with AltiVec. It searches the quadwords that hold the bytes at 0, 16,
// 32 and so on, and then the one that holds the last byte.

	ADD	$-1, N, LAST
	SRADCC	$4, LAST, LEFT
	BLE	upto16
	SET_SPLATS
	SPLAT_ROW(C, ROW)
	LVX	(SPLATS)(ROW), VC
	QUADWORD_AT((S)(R0))
	BNE	CR6, head
rest:
	CMPU	N, $256
	ALIGN_DOWN(S, P)
	BGT	long
few:
	MOVD	LEFT, CTR
by1:
	ADD	$16, P
	QUADWORD_AT((P)(R0))
	BDNZ_IF(CR6EQ, by1)
	BNE	CR6, hit
last:
	QUADWORD_AT((S)(LAST))
	BEQ	CR6, none
	ADD	LAST, S, P
	ALIGN_DOWN(P, P)
hit:
	MOVD	(SPLATS)(ROW), C
	FOR_MATCHES(LOAD_LOW7)
	WORD_AT((P), locate)
	MOVDU	8(P), X
	MATCHES
locate:
	RETURN_MATCH
	BR	none

head:
	// The match may lie before the input.
	MOVD	(SPLATS)(ROW), C
	FOR_MATCHES(LOAD_LOW7)
	WORD_AT((S), first)
	MOVD	$8, OFF
	WORD_AT(8(S), found)
	BR	rest

long:
	IF_LONG(N, TMP, insteps)
	SRD	$2, LEFT, TMP
	MOVD	TMP, CTR
	SET_I1_TO_I3
by4:
	QUADWORD_AT((P)(I1))
	BNE	CR6, hit1
	QUADWORD_AT((P)(I2))
	BNE	CR6, hit2
	QUADWORD_AT((P)(I3))
	BNE	CR6, hit3
	ADD	$64, P
	QUADWORD_AT((P)(R0))
	BDNZ_IF(CR6EQ, by4)
	BNE	CR6, hit
	ANDCC	$3, LEFT
	BNE	few
	BR	last
hit3:
	ADD	$16, P
hit2:
	ADD	$16, P
hit1:
	ADD	$16, P
	BR	hit

upto16:
	CMPU	N, $8
	BLT	under8
	FOR_MATCHES(SET_LOW7)
	SPLAT_WORD(C)
	WORD_AT((S), first)
