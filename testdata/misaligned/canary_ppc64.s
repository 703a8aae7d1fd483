#include "textflag.h"

TEXT ·canary(SB), NOSPLIT, $0-8
	MOVD	p+0(FP), R3
	MOVD	$4, R4
	FMOVS	(R3), F1
	FMOVD	F1, 8(R3)
	FMOVD	(R3)(R4), F1
	FMOVS	F1, (R3)(R4)
#ifndef GOPPC64_novsx
	LXVD2X	(R3), VS1
	STXVW4X	VS1, (R3)
#endif
	// These are integer accesses, and one on a word boundary.
	MOVD	(R3), R5
	MOVW	R5, (R3)(R4)
	FMOVD	3(R3), F1
	RET
