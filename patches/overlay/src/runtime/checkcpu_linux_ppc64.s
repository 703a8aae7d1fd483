// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"
#include "asm_ppc64x.h"

#define SYS_write		4
#define SYS_rt_sigaction	173
#define SYS_rt_sigprocmask	174
#define SYS_exit_group		234

// checkCPU's frame, which keeps R1 aligned as C does.
#define SAVED	48	// LR, R3, R4 and R10
#define FAILED	80
#define MASK	88
#define OLDMASK	96
#define ACTION	104
#define OLDACTION	136
#define FRAME	176

// SET gives the kernel the setting in one slot of the frame, and gets the old one in another.
#define SET(call, arg, new, old) \
	MOVD	$arg, R3 \
	ADD	$new, R1, R4 \
	ADD	$old, R1, R5 \
	MOVD	$8, R6 \
	SYSCALL	$call

// PROBE goes before one instruction, and adds bit to R7 if that traps.
// The bits are those of buildcfg.PPCFeature.
#define PROBE(bit) MOVD $bit, R8

// checkCPU runs before any compiled code. It tries one instruction of each
// group that this binary uses, under a SIGILL handler, and exits with a line
// of advice if any traps. AT_HWCAP cannot serve: it has no bits for most of the
// groups, and qemu-user gives the e6500 and the 970 the same value.
//
// R5 is the kernel's AT_PLATFORM, or 0. It shows up the instructions that would
// run only because the kernel emulates them.
TEXT runtime·checkCPU(SB),NOSPLIT|NOFRAME,$0-0
	XOR	R0, R0
	MOVD	$0, R7
	CMP	R5, $0
	BEQ	probe
	// Find the record for R5, and its set: see platforms in cmd/asm/internal/ppcstart.
	MOVD	$platforms<>(SB), R6
platform:
	MOVBZ	0(R6), R7
	CMP	R7, $0
	BEQ	probe
	ADD	$1, R6, R8
	MOVBZ	(R8), R6
	ADD	R8, R6
	ADD	$1, R6
	ADD	$-1, R5, R9
letter:
	MOVBZU	1(R8), R11
	MOVBZU	1(R9), R12
	CMP	R11, R12
	BNE	platform
	CMP	R11, $0
	BNE	letter

probe:
	MOVDU	R1, -FRAME(R1)
	MOVD	R7, FAILED(R1)
	MOVD	LR, R5
	MOVD	R5, (SAVED+0)(R1)
	MOVD	R3, (SAVED+8)(R1)
	MOVD	R4, (SAVED+16)(R1)
	MOVD	R10, (SAVED+24)(R1)

	MOVD	$runtime·probeTrapped(SB), R5
	MOVD	R5, (ACTION+sigactiont_sa_handler)(R1)
	MOVD	$const__SA_SIGINFO, R5
	MOVD	R5, (ACTION+sigactiont_sa_flags)(R1)
	MOVD	R0, (ACTION+sigactiont_sa_restorer)(R1)
	MOVD	R0, (ACTION+sigactiont_sa_mask)(R1)
	MOVD	$~(1<<(const__SIGILL-1)), R5
	MOVD	R5, MASK(R1)
	SET(SYS_rt_sigaction, const__SIGILL, ACTION, OLDACTION)
	SET(SYS_rt_sigprocmask, const__SIG_SETMASK, MASK, OLDMASK)

	MOVD	FAILED(R1), R7
#ifndef GOPPC64_noaltivec
	PROBE(1); VOR V0, V0, V0
#endif
#ifndef GOPPC64_novsx
	PROBE(2); LXVD2X (R1), VS0
#endif
#ifndef GOPPC64_noisel
	PROBE(4); ISEL $0, R5, R5, R5
#endif
#ifndef GOPPC64_nopopcnt
	PROBE(8); POPCNTD R5, R5
#endif
#ifndef GOPPC64_nolbarx
	PROBE(16); LBAR (R1), R5
#endif
#ifndef GOPPC64_nofsqrt
	FSUB	F0, F0, F0
	PROBE(32); FSQRT F0, F0
#endif
	MOVD	R7, FAILED(R1)

	SET(SYS_rt_sigprocmask, const__SIG_SETMASK, OLDMASK, MASK)
	SET(SYS_rt_sigaction, const__SIGILL, OLDACTION, ACTION)
	MOVD	FAILED(R1), R7
	CMP	R7, $0
	BNE	refuse

	MOVD	(SAVED+0)(R1), R5
	MOVD	R5, LR
	MOVD	(SAVED+8)(R1), R3
	MOVD	(SAVED+16)(R1), R4
	MOVD	(SAVED+24)(R1), R10
	ADD	$FRAME, R1
	RET

refuse:
	// Find the record for R7: see refusals in cmd/asm/internal/ppcstart.
	MOVD	$refusals<>(SB), R4
	MOVD	$0, R5
next:
	ADD	R5, R4
	MOVBZ	0(R4), R6
	MOVBZ	1(R4), R5
	ADD	$2, R4
	CMP	R6, R7
	BEQ	found
	CMP	R6, $0
	BNE	next
found:
	MOVD	$2, R3
	SYSCALL	$SYS_write
	MOVD	$1, R3
	SYSCALL	$SYS_exit_group
	UNDEF

DATA	refusals<>(SB)/GOPPC_REFUSALS_SIZE, $GOPPC_REFUSALS
GLOBL	refusals<>(SB), RODATA|NOPTR, $GOPPC_REFUSALS_SIZE
DATA	platforms<>(SB)/GOPPC_PLATFORMS_SIZE, $GOPPC_PLATFORMS
GLOBL	platforms<>(SB), RODATA|NOPTR, $GOPPC_PLATFORMS_SIZE

// probeTrapped is checkCPU's SIGILL handler. R5 is the ucontext.
#ifdef GO_PPC64X_HAS_FUNCDESC
DEFINE_PPC64X_FUNCDESC(runtime·probeTrapped, probeTrapped<>)
TEXT probeTrapped<>(SB),NOSPLIT|NOFRAME,$0
#else
TEXT runtime·probeTrapped(SB),NOSPLIT|NOFRAME,$0
#endif
	MOVD	(ucontext_uc_mcontext+sigcontext_regs)(R5), R5
	MOVD	(ptregs_gpr+7*8)(R5), R7
	MOVD	(ptregs_gpr+8*8)(R5), R8
	OR	R8, R7
	MOVD	R7, (ptregs_gpr+7*8)(R5)
	MOVD	ptregs_nip(R5), R6
	ADD	$4, R6
	MOVD	R6, ptregs_nip(R5)
	RET
