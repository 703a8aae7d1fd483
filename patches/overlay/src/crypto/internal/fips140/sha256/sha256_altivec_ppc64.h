// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The block function of SHA-256 with the message schedule on AltiVec. Include
// sha2_round_ppc64.h first.
//
// The rounds are one serial chain and stay in general registers. They read
// W[t]+K[t] from a ring of 16 words in the frame, which the vector unit
// refills 12 rounds ahead, so that no load waits for its store.

#define DIG	R14
#define MSG	R15	// the block most recently loaded
#define LEFT	R16	// blocks to do
#define RING0	R17	// the four vectors of the ring
#define RING1	R18
#define RING2	R19
#define RING3	R20
#define I16	R21
#define I32	R22
#define I48	R23
#define I63	R24
#define WK	R25

// V0 to V15 hold the 64 constants.
#define W0	V16	// the last 16 words of the schedule
#define W1	V17
#define W2	V18
#define W3	V19
#define VT0	V20
#define VT1	V21
#define VT2	V22
#define ZERO	V23
#define SIG0A	V24	// the counts of σ0 and σ1: two left rotates and a right shift
#define SIG0B	V25
#define SIG0C	V26
#define SIG1A	V27
#define SIG1B	V28
#define SIG1C	V29
#define ALIGN	V30

// LOAD64 loads the 64 bytes at p, whose permute is in ALIGN.
#define LOAD64(p, a, b, c, d) \
	LVX	(p), a; \
	LVX	(p)(I16), b; \
	LVX	(p)(I32), c; \
	LVX	(p)(I48), d; \
	LVX	(p)(I63), VT0; \
	VPERM	a, b, ALIGN, a; \
	VPERM	b, c, ALIGN, b; \
	VPERM	c, d, ALIGN, c; \
	VPERM	d, VT0, ALIGN, d

// SIGMA adds σ(VT0) to w.
#define SIGMA(a, b, c, w) \
	VRLW	VT0, a, VT1; \
	VRLW	VT0, b, VT2; \
	VSRW	VT0, c, VT0; \
	VXOR	VT1, VT2, VT1; \
	VXOR	VT1, VT0, VT0; \
	VADDUWM	VT0, w, w

#define FILL(ring, k, w) \
	VADDUWM	w, k, VT0; \
	STVX	VT0, (ring)

#define STEP(i, ring, a, b, c, d, e, f, g, h, p, q) \
	MOVWZ	(i*4)(ring), WK; \
	ROUND(WK, a, b, c, d, e, f, g, h, p, q)

// PLAIN does the rounds of one vector of the ring, and refills it from w0.
#define PLAIN(ring, k, w0, w1, w2, w3, a, b, c, d, e, f, g, h) \
	STEP(0, ring, a, b, c, d, e, f, g, h, P, Q); \
	STEP(1, ring, h, a, b, c, d, e, f, g, Q, P); \
	STEP(2, ring, g, h, a, b, c, d, e, f, P, Q); \
	STEP(3, ring, f, g, h, a, b, c, d, e, Q, P); \
	FILL(ring, k, w0)

// EXPAND does the same, and meanwhile replaces w0, the oldest four words, with
// the next four. Two of those depend on the other two, so σ1 goes by halves.
#define EXPAND(ring, k, w0, w1, w2, w3, a, b, c, d, e, f, g, h) \
	VSLDOI	$4, w0, w1, VT0; \
	SIGMA(SIG0A, SIG0B, SIG0C, w0); \
	STEP(0, ring, a, b, c, d, e, f, g, h, P, Q); \
	VSLDOI	$8, w3, ZERO, VT0; \
	SIGMA(SIG1A, SIG1B, SIG1C, w0); \
	STEP(1, ring, h, a, b, c, d, e, f, g, Q, P); \
	VSLDOI	$4, w2, w3, VT0; \
	VADDUWM	VT0, w0, w0; \
	STEP(2, ring, g, h, a, b, c, d, e, f, P, Q); \
	VSLDOI	$8, ZERO, w0, VT0; \
	SIGMA(SIG1A, SIG1B, SIG1C, w0); \
	STEP(3, ring, f, g, h, a, b, c, d, e, Q, P); \
	FILL(ring, k, w0)

// SIXTEEN does 16 rounds. The constants are those of the following 16.
#define SIXTEEN(FOUR, k0, k1, k2, k3) \
	FOUR(RING0, k0, W0, W1, W2, W3, A, B, C, D, E, F, G, H); \
	FOUR(RING1, k1, W1, W2, W3, W0, E, F, G, H, A, B, C, D); \
	FOUR(RING2, k2, W2, W3, W0, W1, A, B, C, D, E, F, G, H); \
	FOUR(RING3, k3, W3, W0, W1, W2, E, F, G, H, A, B, C, D)

// func blockPOWER(dig *Digest, p []byte)
TEXT ·blockPOWER(SB), NOSPLIT, $80-32
	MOVD	dig+0(FP), DIG
	MOVD	p_base+8(FP), MSG
	MOVD	p_len+16(FP), LEFT
	SRDCC	$6, LEFT
	BEQ	done

	MOVD	$ring-65(SP), RING0
	RLDICR	$0, RING0, $59, RING0
	ADD	$16, RING0, RING1
	ADD	$32, RING0, RING2
	ADD	$48, RING0, RING3
	MOVD	$16, I16
	MOVD	$32, I32
	MOVD	$48, I48
	MOVD	$63, I63

	MOVD	$·_K(SB), P
	LVSL	(P), ALIGN
	LOAD64(P, V0, V1, V2, V3)
	ADD	$64, P
	LOAD64(P, V4, V5, V6, V7)
	ADD	$64, P
	LOAD64(P, V8, V9, V10, V11)
	ADD	$64, P
	LOAD64(P, V12, V13, V14, V15)

	LVSL	(MSG), ALIGN
	LOAD64(MSG, W0, W1, W2, W3)
	FILL(RING0, V0, W0)
	FILL(RING1, V1, W1)
	FILL(RING2, V2, W2)
	FILL(RING3, V3, W3)

	// A count is taken modulo 32, and an immediate runs from -16 to 15.
	VSPLTISW	$0, ZERO
	VSPLTISW	$-SIG0_1, SIG0A
	VSPLTISW	$(32-SIG0_2), SIG0B
	VSPLTISW	$SIG0_3, SIG0C
	VSPLTISW	$(32-SIG1_1), SIG1A
	VSPLTISW	$(32-SIG1_2), SIG1B
	VSPLTISW	$SIG1_3, SIG1C
	EACH_WORD(LOAD_PAIR, DIG)

block:
	XOR	B, C, P
	SIXTEEN(EXPAND, V4, V5, V6, V7)
	SIXTEEN(EXPAND, V8, V9, V10, V11)
	SIXTEEN(EXPAND, V12, V13, V14, V15)

	// The last rounds fill the ring for the next block, if there is one.
	ADDCCC	$-1, LEFT
	BEQ	last_rounds
	ADD	$64, MSG
	LOAD64(MSG, W0, W1, W2, W3)

last_rounds:
	SIXTEEN(PLAIN, V0, V1, V2, V3)
	EACH_WORD(ACCUMULATE, DIG)
	BNE	block

done:
	RET
