// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Hooks for asm_ppc64x.s and sys_linux_ppc64x.s. They are empty unless the target is a GOPPC CPU.

#ifdef GOPPC64_nopower8

// CHECK_CPU exits with a message unless this machine can run the program.
// It needs no frame, and keeps R3, R4, LR and all that C callers expect kept.
#define CHECK_CPU \
	MOVD	LR, R10 \
	MOVD	$0, R5 \
	BL	runtime·checkCPU(SB) \
	MOVD	R10, LR

// CHECK_CPU_AND_PLATFORM also asks the kernel what the core is. It takes argc
// and argv in R3 and R4, and keeps them.
#define AT_PLATFORM 15
#define CHECK_CPU_AND_PLATFORM \
	MOVD	$AT_PLATFORM, R5 \
	BL	runtime·auxValue(SB) \
	BL	runtime·checkCPU(SB)

// MEASURE_DCBZ lets memclr use dcbz. It keeps R3 and R4.
#define MEASURE_DCBZ BL runtime·measureZeroBlock_ppcguarded(SB)

// BY_C_ABI goes before a branch to CTR, when that and R12 hold a pointer to a C
// function. It sends the branch through runtime/cgo, which alone knows whether C
// is ELFv1 or ELFv2. It clobbers R11.
#define BY_C_ABI \
	MOVD	_cgo_call(SB), R11 \
	CMP	R11, $0 \
	BEQ	2(PC) \
	MOVD	R11, CTR

// FIND_LIB_ARGS puts argc and argv in R3 and R4 for a c-archive or c-shared
// library, whose constructor musl calls without them. It needs a C frame with
// 16 bytes to spare.
#define FIND_LIB_ARGS \
	MOVD	R3, (FIXED_FRAME+0)(R1) \
	MOVD	R4, (FIXED_FRAME+8)(R1) \
	ADD	$FIXED_FRAME, R1, R3 \
	MOVD	_cgo_lib_args(SB), R12 \
	MOVD	R12, CTR \
	BY_C_ABI \
	BL	(CTR) \
	MOVD	24(R1), R2 \
	XOR	R0, R0 \
	MOVD	(FIXED_FRAME+0)(R1), R3 \
	MOVD	(FIXED_FRAME+8)(R1), R4

// REREAD_TORN_TIMEBASE follows a read of the time base into r. On the e5500
// and e6500 the high word may be stale while the low word is zero (erratum A-006958).
#define REREAD_TORN_TIMEBASE(r) \
	CMPW	r, $0 \
	BEQ	-2(PC)

#else
#define CHECK_CPU
#define CHECK_CPU_AND_PLATFORM
#define MEASURE_DCBZ
#define BY_C_ABI
#define FIND_LIB_ARGS
#define REREAD_TORN_TIMEBASE(r)
#endif
