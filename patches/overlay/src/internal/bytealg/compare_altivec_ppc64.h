// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The comparison of more than 64 bytes whose first 16 are equal, with AltiVec.
// It walks the aligned quadwords of A in pairs, and leaves from 1 to 16 bytes
// for last16.

over512:
	CMP	A, B
	BEQ	same
	IF_LONG(N, TMP, insteps)
	ADD	$512, LEFT
	SRD	$5, LEFT, TMP
	BR	pairs

long:
	ADDCCC	$-513, N, LEFT
	RLDICL	$0, A, $60, OFF
	SUBC	OFF, $16, OFF
	SUB	OFF, LEFT	// 512 too low, which does not change its low nine bits
	BGE	over512
	RLDICL	$(64-5), LEFT, $60, TMP
pairs:
	MOVD	TMP, CTR
	ADD	$-16, A, A2
	XOR	A, B, TMP
	ANDCC	$15, TMP
	BNE	shifted

	ADD	$-16, B, B2
aligned2:
	ALIGNED(A, B)
	BGE	CR6, current
	ADD	$32, OFF
	ALIGNED(A2, B2)
	BDNZ_IF(CR6LT, aligned2)
	BGE	CR6, previous
	ANDCC	$16, LEFT, TMP
	BEQ	last16
	ALIGNED(A, B)
	BLT	CR6, last16
	BR	current

shifted:
	LVSL	(B)(OFF), SHIFT
	LVX	(B)(OFF), EVEN
	ADD	$16, B, B2
shifted2:
	SHIFTED(A, B2, EVEN, ODD)
	BGE	CR6, current
	ADD	$32, OFF
	SHIFTED(A2, B, ODD, EVEN)
	BDNZ_IF(CR6LT, shifted2)
	BGE	CR6, previous
	ANDCC	$16, LEFT, TMP
	BEQ	last16
	SHIFTED(A, B2, EVEN, ODD)
	BLT	CR6, last16
	BR	current
