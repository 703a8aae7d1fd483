// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The body of IndexByte. The part for the CPU falls through to last8, which
// searches the last word.

#ifdef GOPPC64_noaltivec
#include "indexbyte_scalar_ppc64.h"
#else
#include "indexbyte_altivec_ppc64.h"
#endif

last8:
	ADD	$-8, N, OFF
	MOVD	(S)(OFF), X
	MATCHES
	BEQ	none
found:
	FIRST_MATCH(R3)
	ADD	OFF, R3
	RET
first:
	FIRST_MATCH(R3)
	RET

under8:
	CMPU	N, $0
	BEQ	none
	MOVD	N, CTR
	MOVBZ	C, C
	ADD	$-1, S, P
bybyte:
	MOVBZU	1(P), X
	CMPU	X, C
	BDNZ_IF_NOT(CR0EQ, bybyte)
	SUB	S, P, R3
	BEQ	CR0, LR
none:
	MOVD	$-1, R3
	RET

insteps:
	MOVBZ	C, R5
	BR	·indexByteInSteps<ABIInternal>(SB)
