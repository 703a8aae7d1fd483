// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The part of memmove for 129 to 256 bytes with AltiVec, which needs no loop.
// Between the 16 bytes at each end lie up to 15 aligned chunks of the
// destination. It moves the first 5 and the last 6, or above 192 bytes the first
// 7 and the last 8. Those may overlap, and all are loaded before any is stored.
// V0 and up hold the head, and V8 and up the tail.

#define TAILTO	TO	// in the eighth chunk from the last
#define TAILFROM	FROM
#define HEADFROM	R24	// the source of the chunk that DST is in

#define LOAD_PAIR(from, i, head, j, tail) \
	LVX	(from)(i), head; \
	LVX	(TAILFROM)(j), tail

#define STORE_PAIR(i, head, j, tail) \
	STVX	head, (DST)(i); \
	STVX	tail, (TAILTO)(j)

#define SHIFT_PAIR(i, head, nexthead, j, tail, nexttail) \
	VPERM	head, nexthead, SHIFT, OUT0; \
	VPERM	tail, nexttail, SHIFT, OUT1; \
	STORE_PAIR(i, OUT0, j, OUT1)

	CMPU	N, $256
	BGT	over256
	SUB	DST, SRC, TMP
	ANDCC	$15, TMP, HEADFROM
	CMPU	N, $192, CR1
	ADD	$(-1-8*CHUNK), DEND, TAILTO
	SET_I1_TO_I7(CHUNK)
	BNE	mediumshift

	ADD	TMP, TAILTO, TAILFROM
	LOAD_PAIR(SRC, I1, V0, I2, V10)
	LOAD_PAIR(SRC, I2, V1, I3, V11)
	LOAD_PAIR(SRC, I3, V2, I4, V12)
	LOAD_PAIR(SRC, I4, V3, I5, V13)
	LOAD_PAIR(SRC, I5, V4, I6, V14)
	LVX	(TAILFROM)(I7), V15
	BLE	CR1, upto192
	LOAD_PAIR(SRC, I6, V5, R0, V8)
	LOAD_PAIR(SRC, I7, V6, I1, V9)
	STORE_PAIR(I6, V5, R0, V8)
	STORE_PAIR(I7, V6, I1, V9)
upto192:
	STORE_PAIR(I1, V0, I2, V10)
	STORE_PAIR(I2, V1, I3, V11)
	STORE_PAIR(I3, V2, I4, V12)
	STORE_PAIR(I4, V3, I5, V13)
	STORE_PAIR(I5, V4, I6, V14)
	STVX	V15, (TAILTO)(I7)
	RETURN_ENDS

mediumshift:
	MOVD	$(8*CHUNK), I8
	RLDICR	$0, DST, $(63-LOGCHUNK), HEADFROM
	RLDICR	$0, TAILTO, $(63-LOGCHUNK), TAILFROM
	ADD	TMP, HEADFROM
	ADD	TMP, TAILFROM
	LVSL	(TMP)(R0), SHIFT
	LOAD_PAIR(HEADFROM, I1, V0, I2, V10)
	LOAD_PAIR(HEADFROM, I2, V1, I3, V11)
	LOAD_PAIR(HEADFROM, I3, V2, I4, V12)
	LOAD_PAIR(HEADFROM, I4, V3, I5, V13)
	LOAD_PAIR(HEADFROM, I5, V4, I6, V14)
	LOAD_PAIR(HEADFROM, I6, V5, I7, V15)
	LVX	(TAILFROM)(I8), V16
	BLE	CR1, shiftupto192
	LOAD_PAIR(HEADFROM, I7, V6, R0, V8)
	LOAD_PAIR(HEADFROM, I8, V7, I1, V9)
	SHIFT_PAIR(I6, V5, V6, R0, V8, V9)
	SHIFT_PAIR(I7, V6, V7, I1, V9, V10)
shiftupto192:
	SHIFT_PAIR(I1, V0, V1, I2, V10, V11)
	SHIFT_PAIR(I2, V1, V2, I3, V11, V12)
	SHIFT_PAIR(I3, V2, V3, I4, V12, V13)
	SHIFT_PAIR(I4, V3, V4, I5, V13, V14)
	SHIFT_PAIR(I5, V4, V5, I6, V14, V15)
	VPERM	V15, V16, SHIFT, OUT0
	STVX	OUT0, (TAILTO)(I7)
	RETURN_ENDS
