// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "textflag.h"

// auxValue takes argc in R3, argv in R4 and a tag of the auxiliary vector in R5.
// It returns the tag's value in R5, or 0, and also changes R6 and R7. It needs
// no frame, no g and no relocation.
TEXT runtime·auxValue(SB),NOSPLIT|NOFRAME,$0-0
	CLRLSLDI	$32, R3, $3, R6
	ADD	R4, R6
environment:
	MOVDU	8(R6), R7
	CMP	R7, $0
	BNE	environment
	ADD	$-8, R6
tags:
	MOVDU	16(R6), R7
	CMP	R7, R5
	BEQ	found
	CMP	R7, $0
	BNE	tags
	MOVD	$0, R5
	RET
found:
	MOVD	8(R6), R5
	RET
