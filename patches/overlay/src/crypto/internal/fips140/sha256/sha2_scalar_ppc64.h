// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The block function of SHA-256 or SHA-512 in general registers. Include
// sha2_round_ppc64.h first.

#define KP	R14	// the constants of these 16 rounds; between blocks, any pointer
#define W0	R15	// the last 16 words of the message schedule
#define W2	R16
#define W3	R17
#define W4	R18
#define W5	R19
#define W6	R20
#define W7	R21
#define W8	R22
#define W10	R23
#define W11	R24
#define W12	R25
#define W13	R26
#define W14	R27
#define W15	R28

// That leaves one register for two words. Word 1 is used only in the first
// eight of every 16 rounds and word 9 only in the rest, so they share it.
#define W1	R29
#define W9	R29
#define SAVED1	w1-8(SP)
#define SAVED9	w9-16(SP)

// PLAIN is one of the first 16 rounds, whose word w0 is the message's own.
#define PLAIN(i, w0, w1, w10, w14, a, b, c, d, e, f, g, h, p, q) \
	LOAD	((i)*SIZE)(KP), q; \
	ADD	q, h; \
	ROUND(w0, a, b, c, d, e, f, g, h, p, q)

// EXPAND is a later round t. It takes W[t-16]+W[t-7] in w0 and makes it W[t],
// and leaves the like sum in w1 for the next round.
#define EXPAND(i, w0, w1, w10, w14, a, b, c, d, e, f, g, h, p, q) \
	ROR(SIG1_2-SIG1_1, w14, T); SHR(SIG1_3, w14, q); \
	XOR w14, T; \
	ROR(SIG1_1, T, T); \
	XOR T, q; \
	ROR(SIG0_2-SIG0_1, w1, T);  ADD q, w0; \
	XOR w1, T;                  SHR(SIG0_3, w1, q); \
	ROR(SIG0_1, T, T); \
	XOR q, T;                   LOAD ((i)*SIZE)(KP), q; \
	ADD w10, w1;                ADD T, w0; \
	ADD q, h; \
	ROUND(w0, a, b, c, d, e, f, g, h, p, q)

#define EIGHT(STEP, i, w0, w1, w2, w3, w4, w5, w6, w7, w8, w10, w11, w12, w13, w14, w15) \
	STEP(i+0, w0, w1, w10, w14, A, B, C, D, E, F, G, H, P, Q); \
	STEP(i+1, w1, w2, w11, w15, H, A, B, C, D, E, F, G, Q, P); \
	STEP(i+2, w2, w3, w12, w0,  G, H, A, B, C, D, E, F, P, Q); \
	STEP(i+3, w3, w4, w13, w1,  F, G, H, A, B, C, D, E, Q, P); \
	STEP(i+4, w4, w5, w14, w2,  E, F, G, H, A, B, C, D, P, Q); \
	STEP(i+5, w5, w6, w15, w3,  D, E, F, G, H, A, B, C, Q, P); \
	STEP(i+6, w6, w7, w0,  w4,  C, D, E, F, G, H, A, B, P, Q); \
	STEP(i+7, w7, w8, w1,  w5,  B, C, D, E, F, G, H, A, Q, P)

#define SIXTEEN(STEP) \
	EIGHT(STEP, 0, W0, W1, W2, W3, W4, W5, W6, W7, W8, W10, W11, W12, W13, W14, W15); \
	MOVD	W1, SAVED1; \
	MOVD	SAVED9, W9; \
	EIGHT(STEP, 8, W8, W9, W10, W11, W12, W13, W14, W15, W0, W2, W3, W4, W5, W6, W7)

// func blockPOWER(dig *Digest, p []byte)
TEXT ·blockPOWER(SB), NOSPLIT, $16-32
#ifdef IN_STEPS
	MOVD	p_len+16(FP), P
	CMPU	P, $const_maxAsmSize
	BLE	start
	RET	IN_STEPS
start:
#endif
	MOVD	dig+0(FP), KP
	EACH_WORD(LOAD_PAIR, KP)

block:
	// With no registers to spare, p advances in place.
	MOVD	p_len+16(FP), P
	MOVD	p_base+8(FP), KP
	ADDCCC	$(-16*SIZE), P
	BLT	done
	ADD	$(16*SIZE), KP, Q
	MOVD	P, p_len+16(FP)
	MOVD	Q, p_base+8(FP)

	LOAD_PAIR(W8, W9, 8, KP)
	LOAD_PAIR(W10, W11, 10, KP)
	MOVD	W9, SAVED9
	LOAD_PAIR(W0, W1, 0, KP)
	LOAD_PAIR(W2, W3, 2, KP)
	LOAD_PAIR(W4, W5, 4, KP)
	LOAD_PAIR(W6, W7, 6, KP)
	LOAD_PAIR(W12, W13, 12, KP)
	LOAD_PAIR(W14, W15, 14, KP)
	MOVD	$·_K(SB), KP
	MOVD	$(ROUNDS/16-1), P
	MOVD	P, CTR
	XOR	B, C, P
	SIXTEEN(PLAIN)
	ADD	W9, W0

expand:
	MOVD	W9, SAVED9
	MOVD	SAVED1, W1
	ADD	$(16*SIZE), KP
	SIXTEEN(EXPAND)
	BDNZ	expand

	MOVD	dig+0(FP), KP
	EACH_WORD(ACCUMULATE, KP)
	BR	block

done:
	RET
