// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The round of SHA-256 and SHA-512 (FIPS 180-4, sections 6.2.2 and 6.4.2).
// The file that includes this one defines, for its size of word:
//
//	SIZE, ROUNDS	bytes in a word, and rounds in a block
//	LOAD, STORE	the instructions that move a word
//	ROR, SHR	(count, from, to)
//	SUM0_n, SUM1_n	the three counts of Σ0 and Σ1, in rising order
//	SIG0_n, SIG1_n	the two rotate counts of σ0 and σ1, then the shift count
//
// The upper half of a register that holds a 32-bit word is junk.

#define A	R3
#define B	R4
#define C	R5
#define D	R6
#define E	R7
#define F	R8
#define G	R9
#define H	R10
#define P	R11	// P and Q take turns as b^c and as a temporary
#define Q	R12
#define T	R31	// no instruction here needs the assembler's temporary

// ROUND adds w to h and does the rest of a round, leaving the new a in h and
// the new e in d. It takes b^c in p and leaves a^b in q for the next round.
// The rotates of each Σ are nested, so that it needs one register, and Ch and
// Maj fill the gaps in those chains.
#define ROUND(w, a, b, c, d, e, f, g, h, p, q) \
	ROR(SUM1_3-SUM1_2, e, T); XOR f, g, q; \
	XOR e, T;                 AND e, q; \
	ROR(SUM1_2-SUM1_1, T, T); XOR g, q; \
	XOR e, T;                 ADD w, h; \
	ROR(SUM1_1, T, T);        ADD q, h; \
	ADD T, h;                 XOR a, b, q; \
	ROR(SUM0_3-SUM0_2, a, T); AND q, p; \
	XOR a, T;                 ADD h, d; \
	ROR(SUM0_2-SUM0_1, T, T); XOR b, p; \
	XOR a, T;                 ADD p, h; \
	ROR(SUM0_1, T, T); \
	ADD T, h

// EACH_WORD applies OP to the working variables and their place in a Digest.
#define EACH_WORD(OP, dig) \
	OP(A, B, 0, dig); OP(C, D, 2, dig); OP(E, F, 4, dig); OP(G, H, 6, dig)

#define LOAD_PAIR(x, y, i, base) \
	LOAD	(i*SIZE)(base), x; \
	LOAD	(i*SIZE+SIZE)(base), y

#define ACCUMULATE(x, y, i, dig) \
	LOAD_PAIR(P, Q, i, dig); \
	ADD	P, x; \
	ADD	Q, y; \
	STORE	x, (i*SIZE)(dig); \
	STORE	y, (i*SIZE+SIZE)(dig)
