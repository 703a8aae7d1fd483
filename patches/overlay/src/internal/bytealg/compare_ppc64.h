// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The body of a comparison. It checks the N bytes in order, and ends in
// RETURN_SAME or at one of these labels:
//
//	differ		X and Y hold the first difference
//	current		it is in the 16 bytes at OFF
//	previous	it is in the 16 bytes before OFF
//	insteps		the input is too long for one run

	ADDCCC	$-16, N, AT16
	BLE	upto16
	HEAD(0)
	HEAD(8)
	ADD	$-8, N, AT8
	CMPU	N, $64
	BGT	long
	CMPU	N, $32
	BLE	last16
	HEAD(16)
	HEAD(24)
	CMPU	N, $48
	BLE	last16
last32:
	ADD	$-32, N, OFF
	AT(MOVD, OFF)
	ADD	$-24, N, OFF
	AT(MOVD, OFF)
last16:
	AT(MOVD, AT16)
	AT(MOVD, AT8)
same:
	RETURN_SAME

upto16:
	ADDCCC	$-8, N, AT8
	BLT	under8
	HEAD(0)
	AT(MOVD, AT8)
	RETURN_SAME
under8:
	ADDCCC	$-4, N, OFF
	BLT	under4
	CHECK(MOVWZ, (A), (B))
	AT(MOVWZ, OFF)
	RETURN_SAME
under4:
	CMPU	N, $1, CR1
	BLT	CR1, same
	CHECK(MOVBZ, (A), (B))
	BEQ	CR1, same
	ADD	$-2, N, OFF
	AT(MOVHZ, OFF)
	RETURN_SAME

#ifdef GOPPC64_noaltivec
#include "compare_scalar_ppc64.h"
#else
#include "compare_altivec_ppc64.h"
#endif
