// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

.file "gcc_call_linux_ppc64.S"

// The Go linker learns the C compiler's ABI from this object.
#if _CALL_ELF == 2
.abiversion 2
.set TOC_SLOT, 24
#else
.abiversion 1
.set TOC_SLOT, 40
// It has no descriptor, so a call to it must never go through the PLT.
.hidden crosscall1
#endif

// ELFv1 lets a callee write to the first 112 bytes of its caller's frame. R31 lies above those.
.set FRAME_SIZE, 112 + 16

// x_cgo_call calls the C function that R12 points to, with the arguments that are
// in the registers. Its caller has made no more than the smallest frame of ELFv2,
// and may not have aligned it. Only the runtime calls it, so it has no descriptor.
.text
.balign 16
.globl x_cgo_call
.hidden x_cgo_call
.type x_cgo_call, @function
x_cgo_call:
	.cfi_startproc
#if _CALL_ELF == 2
	mtctr	%r12
	andi.	%r0, %r1, 15
	beqctr
#endif
	mflr	%r0
	std	%r0, 16(%r1)
	std	%r31, -8(%r1)
	mr	%r31, %r1
	.cfi_def_cfa_register 31
	.cfi_offset 31, -8
	.cfi_offset 65, 16	// LR
	addi	%r11, %r1, -FRAME_SIZE
	clrrdi	%r11, %r11, 4
	std	%r1, 0(%r11)
	mr	%r1, %r11
	std	%r2, TOC_SLOT(%r1)
#if _CALL_ELF != 2
	ld	%r0, 0(%r12)
	ld	%r2, 8(%r12)
	ld	%r11, 16(%r12)
	mtctr	%r0
#endif
	bctrl
	ld	%r2, TOC_SLOT(%r1)
	mr	%r1, %r31
	.cfi_def_cfa_register 1
	ld	%r0, 16(%r1)
	ld	%r31, -8(%r1)
	mtlr	%r0
	blr
	.cfi_endproc
.size x_cgo_call, . - x_cgo_call

.section .note.GNU-stack,"",@progbits
