#include "textflag.h"
#include "asm_ppc64x.h"

// Offsets in the kernel's ucontext.
#define REGS	232
#define SAVED_R7	(REGS+7*8)
#define SAVED_NIP	(REGS+32*8)
#define SAVED_LR	(REGS+36*8)

// trapped makes the probe return at once, with R7 set. R5 is the ucontext.
#ifdef GO_PPC64X_HAS_FUNCDESC
DEFINE_PPC64X_FUNCDESC(trapped<>, trappedCode<>)
TEXT trappedCode<>(SB),NOSPLIT|NOFRAME,$0
#else
TEXT trapped<>(SB),NOSPLIT|NOFRAME,$0
#endif
	MOVD	$1, R6
	MOVD	R6, SAVED_R7(R5)
	MOVD	SAVED_LR(R5), R6
	MOVD	R6, SAVED_NIP(R5)
	RET

TEXT ·trapHandler(SB),NOSPLIT,$0-8
	MOVD	$trapped<>(SB), R3
	MOVD	R3, ret+0(FP)
	RET

TEXT ·runCode(SB),NOSPLIT,$0-17
	MOVD	code+0(FP), R12
	MOVD	scratch+8(FP), R3
	FMOVD	$2.0, F1
	MOVD	$0, R7
	MOVD	R12, CTR
	BL	(CTR)
	MOVB	R7, trapped+16(FP)
	RET

TEXT ·dcbz_ppcguarded(SB),NOSPLIT,$0-8
	MOVD	p+0(FP), R3
	DCBZ	(R3)
	RET

TEXT ·frsqrte(SB),NOSPLIT,$0-16
	FMOVD	x+0(FP), F1
	FRSQRTE	F1, F1
	FMOVD	F1, ret+8(FP)
	RET
