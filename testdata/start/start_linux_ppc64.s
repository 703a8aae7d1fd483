#include "textflag.h"

TEXT ·fsqrt_ppcguarded(SB),NOSPLIT,$0-16
	FMOVD	x+0(FP), F1
	FSQRT	F1, F1
	FMOVD	F1, ret+8(FP)
	RET
