#include "textflag.h"

GLOBL table<>(SB), NOPTR, $2

// Both ways are equally long, and neither touches memory.
TEXT ·secretBranch(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	CMP	R3, $0
	BEQ	zero
	MOVD	$1, R4
	RET
zero:
	MOVD	$2, R4
	RET

// The two addresses are a byte apart.
TEXT ·secretIndex(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	ANDCC	$1, R3
	MOVD	$table<>(SB), R4
	MOVBZ	(R4)(R3), R5
	RET

TEXT ·secretPrefetch(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	DCBT	(R3)
	RET

// The product is always zero, so only the operands tell.
TEXT ·secretMulld(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	MULLD	R0, R3
	RET

TEXT ·secretMulhd(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	MULHD	R3, R0, R4
	RET

TEXT ·secretMulhdu(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	MULHDU	R3, R3
	RET

TEXT ·secretMulli(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	MULLD	$1000, R3
	RET

TEXT ·secretDivd(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	MOVD	$7, R4
	DIVD	R4, R3
	RET

TEXT ·secretDivwu(SB), NOSPLIT, $0-8
	MOVD	x+0(FP), R3
	MOVD	$7, R4
	DIVWU	R3, R4
	RET

TEXT ·secretFdiv(SB), NOSPLIT, $0-8
	FMOVD	x+0(FP), F1
	FDIV	F1, F1
	RET
