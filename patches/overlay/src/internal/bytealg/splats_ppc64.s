// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !ppc64.noaltivec

#include "textflag.h"

// Row c of splats holds the byte c sixteen times. One load gets it into a vector
// register, where computing it takes seven instructions.

#define ROW(c) \
	DATA	·splats+(16*(c))(SB)/8, $((c)*0x0101010101010101); \
	DATA	·splats+(16*(c)+8)(SB)/8, $((c)*0x0101010101010101)
#define ROWS4(c)	ROW(c); ROW(c+1); ROW(c+2); ROW(c+3)
#define ROWS16(c)	ROWS4(c); ROWS4(c+4); ROWS4(c+8); ROWS4(c+12)
#define ROWS64(c)	ROWS16(c); ROWS16(c+16); ROWS16(c+32); ROWS16(c+48)

ROWS64(0)
ROWS64(64)
ROWS64(128)
ROWS64(192)
GLOBL	·splats(SB), RODATA, $4096
