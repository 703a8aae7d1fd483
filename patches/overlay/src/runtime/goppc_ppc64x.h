// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Hooks for asm_ppc64x.s. They are empty unless the target is a GOPPC CPU.

#ifdef GOPPC64_nopower8

// CHECK_CPU exits with a message unless this machine can run the program.
// It needs no frame, and keeps R3, R4, LR and all that C callers expect kept.
#define CHECK_CPU \
	MOVD	LR, R10 \
	BL	runtime·checkCPU(SB) \
	MOVD	R10, LR

// REREAD_TORN_TIMEBASE follows a read of the time base into r. On the e5500
// and e6500 the high word may be stale while the low word is zero (erratum A-006958).
#define REREAD_TORN_TIMEBASE(r) \
	CMPW	r, $0 \
	BEQ	-2(PC)

#else
#define CHECK_CPU
#define REREAD_TORN_TIMEBASE(r)
#endif
