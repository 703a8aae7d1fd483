// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// IndexByte without AltiVec.

	CMPU	N, $8
	BLT	under8
	SET_LOW7
	SPLAT_WORD(C)
	WORD_AT((S), first)
	CMPU	N, $16
	BLE	last8
	MOVD	$8, OFF
	WORD_AT(8(S), found)
	CMPU	N, $32
	BLE	last16

	// The words after P are aligned, and the first starts within the 16 bytes
	// already searched. by4 leaves at least one to by1.
	ADD	$8, S, P
	ALIGN_DOWN(P, P)
	ADD	S, N, LAST
	ADD	$-1, LAST
	CMPU	N, $96
	BLT	few
	IF_LONG(N, TMP, insteps)
	SUB	P, LAST, LEFT
	ADD	$-8, LEFT
	SRD	$5, LEFT
	MOVD	LEFT, CTR
	MOVD	$0x0101010101010101, ONES
by4:
	MOVD	8(P), I1
	MOVD	16(P), I2
	MOVD	24(P), I3
	MOVDU	32(P), I4
	ROUGH(I1, MASK)
	ROUGH(I2, X)
	ROUGH(I3, TMP)
	OR	X, MASK
	ROUGH(I4, X)
	OR	TMP, MASK
	OR	X, MASK
	ANDNCC	LOW7, MASK, MASK
	BDNZ_IF(CR0EQ, by4)
	BEQ	few
	ADD	$-32, P
few:
	SUB	P, LAST, LEFT
	SRD	$3, LEFT
	MOVD	LEFT, CTR
by1:
	MOVDU	8(P), X
	MATCHES
	BDNZ_IF(CR0EQ, by1)
	RETURN_MATCH	// without a match, this finds one just past the word
	BR	none

last16:
	ADD	$-16, N, OFF
	WORD_AT((S)(OFF), found)
