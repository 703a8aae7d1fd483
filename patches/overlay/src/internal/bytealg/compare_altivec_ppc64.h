// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of comparelong that walks a misaligned B, and that looks into a
// quadword that differs. It falls through to differ.

// SHIFTED is ALIGNED for a misaligned B, which then runs one quadword ahead.
#define SHIFTED(i, hit, prev, next) \
	LVX	(B)(i), next; \
	LVX	(A)(i), VA; \
	VPERM	prev, next, SHIFT, VB; \
	VCMPEQUBCC	VA, VB, VA; \
	BGE	CR6, hit

shifted:
	LVSL	(B)(R0), SHIFT
	LVX	(B)(R0), EVEN
	ADD	$16, B
	WALK(SHIFTED, shifted8, shifted4, shifted2, shifted1)
	BR	tail

	HITS(A)
	ADD	A, OFF, B
	HEAD(0)
	MOVD	8(A), X
	MOVD	8(B), Y
