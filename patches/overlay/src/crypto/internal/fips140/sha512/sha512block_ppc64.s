// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

#include "go_asm.h"
#include "textflag.h"

#define SIZE	8
#define ROUNDS	80
#define LOAD	MOVD
#define STORE	MOVD
#define ROR(n, x, y)	ROTL $(64-(n)), x, y
#define SHR(n, x, y)	SRD $(n), x, y

#define SUM0_1	28
#define SUM0_2	34
#define SUM0_3	39
#define SUM1_1	14
#define SUM1_2	18
#define SUM1_3	41
#define SIG0_1	1
#define SIG0_2	8
#define SIG0_3	7
#define SIG1_1	19
#define SIG1_2	61
#define SIG1_3	6

// Unlike SHA-256's, this package's own Go code passes on input of any length.
#define IN_STEPS	·blockInSteps(SB)

// AltiVec has no 64-bit lanes, and making them costs more than it saves.
#include "../sha256/sha2_round_ppc64.h"
#include "../sha256/sha2_scalar_ppc64.h"
