// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"
#include "asm_ppc64x.h"

#define SYS_mprotect	125
#define PROT_READ_WRITE	3
#define SI_ADDR		16
#define SAVED_NIP	(232+32*8)	// in the ucontext
#define STACKGUARD0	16	// in runtime.g
#define SCHED_PC	64
#define STACK_PREEMPT	(-1314)

// R4 is the siginfo, R5 the ucontext, and g is still the interrupted code's.
#ifdef GO_PPC64X_HAS_FUNCDESC
DEFINE_PPC64X_FUNCDESC(tripped<>, trippedCode<>)
TEXT trippedCode<>(SB),NOSPLIT|NOFRAME,$0
#else
TEXT tripped<>(SB),NOSPLIT|NOFRAME,$0
#endif
	MOVD	$·Trips(SB), R6
	MOVD	SAVED_NIP(R5), R7
	MOVD	R7, 16(R6)
	MOVD	0(R6), R7

	// A goroutine that yields withdraws the request, and saves its PC. The
	// latter still shows if the runtime has since made a request of its own.
	MOVD	STACKGUARD0(g), R8
	MOVD	SCHED_PC(g), R9
	ADD	$-STACK_PREEMPT, R8
	ORCC	R8, R9
	BEQ	2(PC)
	MOVD	$0, R7
	ADD	$1, R7
	MOVD	R7, 0(R6)
	MOVD	8(R6), R8
	CMP	R7, R8
	BLE	2(PC)
	MOVD	R7, 8(R6)
	MOVD	$STACK_PREEMPT, R8
	MOVD	R8, STACKGUARD0(g)
	MOVD	$0, R8
	MOVD	R8, SCHED_PC(g)

	MOVD	SI_ADDR(R4), R3
	MOVD	$const_Window, R4
	NEG	R4, R5
	AND	R5, R3
	MOVD	$PROT_READ_WRITE, R5
	SYSCALL	$SYS_mprotect
	BVC	2(PC)
	UNDEF	// the fault was a real one
	RET

TEXT ·Tripwire(SB),NOSPLIT,$0-8
	MOVD	$tripped<>(SB), R3
	MOVD	R3, ret+0(FP)
	RET
