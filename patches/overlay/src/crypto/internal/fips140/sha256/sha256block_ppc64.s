// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

#include "textflag.h"

#define SIZE	4
#define ROUNDS	64
#define LOAD	MOVWZ
#define STORE	MOVW
#define ROR(n, x, y)	ROTLW $(32-(n)), x, y
#define SHR(n, x, y)	SRW $(n), x, y

#define SUM0_1	2
#define SUM0_2	13
#define SUM0_3	22
#define SUM1_1	6
#define SUM1_2	11
#define SUM1_3	25
#define SIG0_1	7
#define SIG0_2	18
#define SIG0_3	3
#define SIG1_1	17
#define SIG1_2	19
#define SIG1_3	10

#include "sha2_round_ppc64.h"

#ifdef GOPPC64_noaltivec
#include "sha2_scalar_ppc64.h"
#else
#include "sha256_altivec_ppc64.h"
#endif
