// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The comparison of more than 64 bytes whose first 16 are equal, without AltiVec.

long:
	CMP	A, B
	BEQ	same
	IF_LONG(N, TMP, insteps)
	// The words after A2 are aligned. From 1 to 32 bytes are left for last32.
	ADD	$8, A, A2
	ALIGN_DOWN(A2, A2)
	SUB	A, A2, OFF
	ADD	OFF, B, B2
	SUB	OFF, AT8, LEFT
	ADD	$-1, LEFT
	SRD	$5, LEFT, TMP
	MOVD	TMP, CTR
by4:
	CHECK(MOVD, 8(A2), 8(B2))
	CHECK(MOVD, 16(A2), 16(B2))
	CHECK(MOVD, 24(A2), 24(B2))
	MOVDU	32(A2), X
	MOVDU	32(B2), Y
	CMPU	X, Y
	BDNZ_IF(CR0EQ, by4)
	BNE	differ
	ANDCC	$16, LEFT, TMP
	BEQ	last16
	BR	last32
