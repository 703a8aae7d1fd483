// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !ppc64.noaltivec && !purego

#include "go_asm.h"
#include "textflag.h"

// Constant-time AES on AltiVec. aes_altivec_ppc64.go explains the method.

#define BLOCK	R3
#define DST	R4
#define SRC	R5
#define COUNT	R6	// blocks left
#define IV	R7
#define KEYS	R8	// the schedule for this direction
#define KEY	R9	// walks through it
#define PAIRS	R10	// rounds / 2
#define TABLES	R11
#define TMP	R12
#define ENCODE	R14	// addresses of byteMaps
#define DECODE	R15
#define TIMES4	R16

// Vector loads and stores take their offsets in registers.
#define AT1	R17
#define AT3	R18
#define AT4	R19
#define AT8	R20
#define AT12	R21
#define AT14	R22
#define AT15	R23
#define AT16	R24
#define AT32	R25
#define AT48	R26

// roundTables, in order. A table of 32 entries is two registers.
#define LOGA	V0
#define NEGLOGB	V1
#define UOFFSET	V2, V3
#define VOFFSET	V4, V5
#define SBOXU	V6, V7
#define SBOXV	V8, V9
#define SBOX3U	V10, V11
#define SBOX3V	V12, V13
#define ROWS	V14

#define FOUR	V15	// shift counts
#define EIGHT	V16
#define SIXTEEN	V17
#define KEYA	V18	// by turns, a round key and the start of the next
#define KEYB	V19
#define KEYPERM	V20
#define CHAIN	V21	// the counter, or the previous ciphertext block
#define MAPHI	V22	// the current byteMap
#define MAPLO	V23

// Two lanes, each a block and three temporaries.
#define X0	V24
#define A0	V25
#define B0	V26
#define C0	V27
#define X1	V28
#define A1	V29
#define B1	V30
#define C1	V31

// The steps below are given a lane by ONE or TWO. Within a step no instruction
// waits for another, and with TWO each lane covers the other's latency.
#define ONE(step)	step(X0, A0, B0, C0)
#define TWO(step)	step(X0, A0, B0, C0); step(X1, A1, B1, C1)

#define SHIFT_ROWS(x, a, b, c)	VPERM x, x, ROWS, x
#define SPLIT(x, a, b, c)	VSRB x, FOUR, a; VPERM NEGLOGB, NEGLOGB, x, x
#define LOG(x, a, b, c)		VPERM LOGA, LOGA, a, a
#define RATIO(x, a, b, c)	VADDUBS a, x, b
#define OFFSETS(x, a, b, c)	VPERM UOFFSET, b, c; VPERM VOFFSET, b, b
#define DIVIDE(x, a, b, c)	VADDUBS x, c, x; VADDUBS a, b, a
#define LOOK_UP(x, a, b, c)	VPERM SBOXU, x, b; VPERM SBOXV, a, c
#define JOIN(x, a, b, c)	VXOR b, c, b

// SUB_BYTES leaves the S-box of x in b, with u in x and v in a.
#define SUB_BYTES(lanes) \
	lanes(SPLIT); lanes(LOG); lanes(RATIO); lanes(OFFSETS); lanes(DIVIDE); lanes(LOOK_UP); lanes(JOIN)

#define LOOK_UP3(x, a, b, c)	VPERM SBOX3U, x, x; VPERM SBOX3V, a, a
#define ROTATE2(x, a, b, c)	VRLW b, SIXTEEN, c; VXOR x, a, x
#define ROTATE1(x, a, b, c)	VRLW x, EIGHT, c; VXOR x, b, x
#define ADD_C(x, a, b, c)	VXOR x, c, x
#define ADD_KEYA(x, a, b, c)	VXOR b, KEYA, b
#define ADD_KEYB(x, a, b, c)	VXOR b, KEYB, b

// MIX_COLUMNS follows SUB_BYTES. With y for a rotation by one row and s for the
// S-box's output, t = 3s + y²s, and t + yt + s is (2 + 3y + y² + y³)s.
#define MIX_COLUMNS(lanes, addKey) \
	lanes(LOOK_UP3); lanes(ROTATE2); lanes(addKey); lanes(ADD_C); lanes(ROTATE1); lanes(ADD_C)

#define MAP_LOW(x, a, b, c)	VSRB b, FOUR, a; VPERM MAPLO, MAPLO, b, b
#define MAP_HIGH(x, a, b, c)	VPERM MAPHI, MAPHI, a, c
#define MAP_SUM(x, a, b, c)	VXOR b, c, x
#define USE_MAP(p)		LVX (p), MAPHI; LVX (p)(AT16), MAPLO

// MAP sets x to the current byteMap of b.
#define MAP(lanes)	lanes(MAP_LOW); lanes(MAP_HIGH); lanes(MAP_SUM)

#define OPPOSITE(x, a, b, c)	VRLW x, SIXTEEN, b
#define ADD_X(x, a, b, c)	VXOR b, x, b
#define ADD_B(x, a, b, c)	VXOR x, b, x

// InvMixColumns is MixColumns and then 1 + 4(1 + y²).
#define UNMIX_COLUMNS(lanes, addKey) \
	MIX_COLUMNS(lanes, addKey); \
	lanes(OPPOSITE); lanes(ADD_X); lanes(MAP_LOW); lanes(MAP_HIGH); lanes(ADD_B); lanes(ADD_C)

// A Block is copied by value, so its keys have no fixed alignment. NEXT_KEY
// loads the vector that ends the next key, and completes that key in start.
#define NEXT_KEY(offset, start, end) \
	LVX	(KEY)(offset), end; \
	VPERM	start, end, KEYPERM, start

#define WHITEN(x, a, b, c)	VXOR x, KEYA, x

#define FIRST_ROUND(lanes) \
	USE_MAP(ENCODE); \
	LVX	(KEYS), KEYA; \
	ADD	$15, KEYS, KEY; \
	MOVD	PAIRS, CTR; \
	NEXT_KEY(R0, KEYA, KEYB); \
	MAP(lanes); \
	lanes(WHITEN)

// The loop holds two rounds. It is entered and left just after an even round's
// mix, which the last round lacks.
#define OTHER_ROUNDS(lanes, mix, loop, enter) \
	BR	enter; \
loop: \
	mix(lanes, ADD_KEYA); \
enter: \
	lanes(SHIFT_ROWS); \
	NEXT_KEY(AT16, KEYB, KEYA); \
	SUB_BYTES(lanes); \
	mix(lanes, ADD_KEYB); \
	lanes(SHIFT_ROWS); \
	NEXT_KEY(AT32, KEYA, KEYB); \
	ADD	$32, KEY; \
	SUB_BYTES(lanes); \
	BDNZ	loop; \
	USE_MAP(DECODE); \
	lanes(ADD_KEYA); \
	MAP(lanes)

// ENCRYPT and DECRYPT take each lane's input in b and leave its output in x.
// loop and enter name two labels.
#define ENCRYPT(lanes, loop, enter) \
	FIRST_ROUND(lanes); \
	OTHER_ROUNDS(lanes, MIX_COLUMNS, loop, enter)

#define DECRYPT(lanes, loop, enter) \
	FIRST_ROUND(lanes); \
	USE_MAP(TIMES4); \
	OTHER_ROUNDS(lanes, UNMIX_COLUMNS, loop, enter)

#define LOAD4(offset, a, b, c, d) \
	ADD	$(offset), TABLES, TMP; \
	LVX	(TMP), a; \
	LVX	(TMP)(AT16), b; \
	LVX	(TMP)(AT32), c; \
	LVX	(TMP)(AT48), d

// SET_UP loads the roundTables at the given offset in vectorTables, and points
// at the schedule at the given offset in BLOCK.
#define SET_UP(direction, schedule) \
	MOVD	·tables(SB), TABLES; \
	MOVD	blockExpanded_rounds(BLOCK), PAIRS; \
	MOVD	$1, AT1; \
	MOVD	$3, AT3; \
	MOVD	$4, AT4; \
	MOVD	$8, AT8; \
	MOVD	$12, AT12; \
	MOVD	$14, AT14; \
	MOVD	$15, AT15; \
	MOVD	$16, AT16; \
	MOVD	$32, AT32; \
	MOVD	$48, AT48; \
	LOAD4(direction, V0, V1, V2, V3); \
	LOAD4(direction+64, V4, V5, V6, V7); \
	LOAD4(direction+128, V8, V9, V10, V11); \
	LOAD4(direction+192, V12, V13, V14, MAPHI); \
	ADD	$(direction+roundTables_encode), TABLES, ENCODE; \
	ADD	$(direction+roundTables_decode), TABLES, DECODE; \
	VSPLTISB	$4, FOUR; \
	VSPLTISW	$8, EIGHT; \
	VSPLTISW	$-16, SIXTEEN; \
	SRD	$1, PAIRS; \
	ADD	$(schedule), BLOCK, KEYS; \
	NEG	KEYS, TMP; \
	LVSR	(TMP), KEYPERM

#define SET_UP_ENCRYPT	SET_UP(vectorTables_enc, blockExpanded_enc)
#define SET_UP_DECRYPT	SET_UP(vectorTables_dec, blockExpanded_dec); ADD $vectorTables_times4, TABLES, TIMES4

// LOAD reads the 16 bytes at p, and no vector that they do not reach into.
#define LOAD(p, v) \
	LVX	(p), v; \
	LVX	(p)(AT15), C0; \
	LVSL	(p), C1; \
	VPERM	v, C0, C1, v

#define LOAD_NEXT(v)	LOAD(SRC, v); ADD $16, SRC

// STORE writes v to the 16 bytes at p, and to no others. Element stores round
// their address down, and these eight cover a block at any alignment.
#define STORE(v, p) \
	ANDCC	$15, p, TMP; \
	BNE	3(PC); \
	STVX	v, (p); \
	BR	11(PC); \
	LVSR	(p), C0; \
	VPERM	v, v, C0, C0; \
	STVEBX	C0, (p); \
	STVEHX	C0, (p)(AT1); \
	STVEWX	C0, (p)(AT3); \
	STVEWX	C0, (p)(AT4); \
	STVEWX	C0, (p)(AT8); \
	STVEWX	C0, (p)(AT12); \
	STVEHX	C0, (p)(AT14); \
	STVEBX	C0, (p)(AT15)

#define STORE_NEXT(v)	STORE(v, DST); ADD $16, DST

// STORE_KEY writes v to p, which is aligned to a word.
#define STORE_KEY(v, p) \
	LVSR	(p), C0; \
	VPERM	v, v, C0, C0; \
	STVEWX	C0, (p); \
	STVEWX	C0, (p)(AT4); \
	STVEWX	C0, (p)(AT8); \
	STVEWX	C0, (p)(AT12)

// func encryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)
TEXT ·encryptAsm(SB), NOSPLIT, $0-24
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	SET_UP_ENCRYPT
	LOAD(SRC, B0)
	ENCRYPT(ONE, rounds, enter)
	STORE(X0, DST)
	RET

// func decryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)
TEXT ·decryptAsm(SB), NOSPLIT, $0-24
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	SET_UP_DECRYPT
	LOAD(SRC, B0)
	DECRYPT(ONE, rounds, enter)
	STORE(X0, DST)
	RET

// func cbcEncryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)
TEXT ·cbcEncryptAsm(SB), NOSPLIT, $0-40
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	MOVD	blocks+24(FP), COUNT
	MOVD	iv+32(FP), IV
	SET_UP_ENCRYPT
	LOAD(IV, X0)

one:
	LOAD_NEXT(B0)
	VXOR	B0, X0, B0
	ENCRYPT(ONE, rounds, enter)
	STORE_NEXT(X0)
	ADDCCC	$-1, COUNT
	BNE	one

	STORE(X0, IV)
	RET

// func cbcDecryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)
TEXT ·cbcDecryptAsm(SB), NOSPLIT, $0-40
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	MOVD	blocks+24(FP), COUNT
	MOVD	iv+32(FP), IV
	SET_UP_DECRYPT
	LOAD(IV, CHAIN)
	BR	next

two:
	// No register is free to keep the ciphertext, so it is loaded again,
	// before the stores that may replace it.
	ADD	$16, SRC, TMP
	LOAD(SRC, B0)
	LOAD(TMP, B1)
	DECRYPT(TWO, rounds2, enter2)
	VXOR	X0, CHAIN, X0
	LOAD_NEXT(A0)
	LOAD_NEXT(CHAIN)
	VXOR	X1, A0, X1
	STORE_NEXT(X0)
	STORE_NEXT(X1)

next:
	ADDCCC	$-2, COUNT
	BGE	two
	ANDCC	$1, COUNT
	BEQ	done

	LOAD(SRC, B0)
	DECRYPT(ONE, rounds1, enter1)
	VXOR	X0, CHAIN, X0
	LOAD(SRC, CHAIN)
	STORE(X0, DST)

done:
	STORE(CHAIN, IV)
	RET

// func ctr32Asm(c *blockExpanded, dst, src *byte, blocks int, hi, lo uint64)
TEXT ·ctr32Asm(SB), NOSPLIT, $0-48
	MOVD	c+0(FP), BLOCK
	MOVD	dst+8(FP), DST
	MOVD	src+16(FP), SRC
	MOVD	blocks+24(FP), COUNT
	MOVD	$hi+32(FP), IV	// hi and lo are the counter block
	SET_UP_ENCRYPT
	LOAD(IV, CHAIN)
	ADD	$vectorTables_one, TABLES, IV
	BR	next

two:
	LVX	(IV), A0
	VOR	CHAIN, CHAIN, B0
	VADDUWM	CHAIN, A0, B1
	VADDUWM	B1, A0, CHAIN
	ENCRYPT(TWO, rounds2, enter2)
	LOAD_NEXT(A0)
	LOAD_NEXT(A1)
	VXOR	X0, A0, X0
	VXOR	X1, A1, X1
	STORE_NEXT(X0)
	STORE_NEXT(X1)

next:
	ADDCCC	$-2, COUNT
	BGE	two
	ANDCC	$1, COUNT
	BEQ	done

	VOR	CHAIN, CHAIN, B0
	ENCRYPT(ONE, rounds1, enter1)
	LOAD(SRC, A0)
	VXOR	X0, A0, X0
	STORE(X0, DST)

done:
	RET

// The key schedule advances by the length of the key, which is four words in
// HEAD and none, two or four in TAIL. Its steps are all bytewise linear or the
// S-box, so it works on encoded bytes throughout.
#define KEYLEN	R6
#define LAST	R7	// the last round key
#define HEAD	V18
#define TAIL	V19
#define RCON	V20
#define ZERO	V21

// EXTEND XORs each word of v with those before it and with the word in B0.
#define EXTEND(v) \
	VSLDOI	$12, ZERO, v, C0; \
	VXOR	v, C0, v; \
	VSLDOI	$8, ZERO, v, C0; \
	VXOR	v, B0, v; \
	VXOR	v, C0, v

// func expandKeyAsm(c *blockExpanded, key []byte)
TEXT ·expandKeyAsm(SB), NOSPLIT, $0-32
	MOVD	c+0(FP), BLOCK
	MOVD	key_base+8(FP), SRC
	MOVD	key_len+16(FP), KEYLEN
	SET_UP_ENCRYPT
	SLD	$5, PAIRS, LAST
	ADD	KEYS, LAST
	MOVD	KEYS, KEY
	ADD	$vectorTables_rcon, TABLES, TMP
	LVX	(TMP), RCON
	VSPLTISB	$0, ZERO
	CMP	KEYLEN, $24, CR1

	// The key's first and last 16 bytes overlap unless it has 32.
	LOAD(SRC, B0)
	ADD	KEYLEN, SRC
	ADD	$-16, SRC
	LOAD(SRC, B1)
	USE_MAP(ENCODE)
	MAP(TWO)
	VOR	X0, X0, HEAD
	VOR	X1, X1, TAIL
	VSPLTW	$3, X1, X0
	STORE_KEY(HEAD, KEY)
	BLT	CR1, head
	BGT	CR1, store_tail
	VSLDOI	$8, TAIL, ZERO, TAIL
	BR	store_tail

tail:
	VOR	X0, X0, B0
	BEQ	CR1, tail192
	SUB_BYTES(ONE)
	EXTEND(TAIL)
	VSPLTW	$3, TAIL, X0
	BR	store_tail

tail192:
	EXTEND(TAIL)
	VSPLTW	$1, TAIL, X0

store_tail:
	ADD	$16, KEY, TMP
	STORE_KEY(TAIL, TMP)	// the next HEAD replaces any excess

head:
	// X0 is the schedule's latest word. The round constant, in every byte,
	// cancels itself in all but the first of each word.
	SUB_BYTES(ONE)
	VSPLTB	$0, RCON, C0
	VSLDOI	$1, RCON, ZERO, RCON
	VSRW	C0, EIGHT, A0
	VXOR	C0, A0, C0
	VRLW	B0, EIGHT, B0
	VXOR	B0, C0, B0
	EXTEND(HEAD)
	VSPLTW	$3, HEAD, X0
	ADD	KEYLEN, KEY
	STORE_KEY(HEAD, KEY)
	CMP	KEY, LAST
	BEQ	invert
	BLT	CR1, head
	BR	tail

invert:
	// Decryption takes the keys backwards, in its own encoding. It adds a key
	// between the two halves of InvMixColumns, so all but the outer keys go
	// through MixColumns. The S-box's registers now hold recode and recode3.
	LOAD4(vectorTables_recode, MAPHI, MAPLO, V6, V7)
	ADD	$blockExpanded_dec, BLOCK, DST
	VOR	HEAD, HEAD, B0
	MAP(ONE)

store_inverse:
	STORE_KEY(X0, DST)
	ADD	$16, DST
	ADD	$-16, KEY
	LOAD(KEY, B1)
	VSRB	B1, FOUR, A1
	VPERM	MAPLO, MAPLO, B1, B0
	VPERM	MAPHI, MAPHI, A1, C0
	CMP	KEY, KEYS
	ONE(JOIN)
	BEQ	done
	VPERM	V7, V7, B1, X0
	VPERM	V6, V6, A1, A0
	ONE(ROTATE2); ONE(ADD_C); ONE(ROTATE1); ONE(ADD_C)
	BR	store_inverse

done:
	STORE_KEY(B0, DST)
	RET
