// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include "go_asm.h"
#include "textflag.h"

#define SYS_mprotect	125
#define AT_PHDR		3
#define PT_DYNAMIC	2
#define PT_GNU_RELRO	0x6474e552
#define DT_RELA		7
#define DT_RELASZ	8

// Offsets in, and sizes of, Elf64_Phdr, Elf64_Dyn and Elf64_Rela.
#define P_VADDR		16
#define P_MEMSZ		40
#define PHDR_SIZE	56
#define D_VAL		8
#define DYN_SIZE	16
#define R_ADDEND	16
#define RELA_SIZE	24

#define BIAS	R14	// where the program is, less where it was linked to be
#define PHDRS	R15
#define DYNAMIC	R16
#define RELA	R17
#define END	R18

// FIND leaves in R8 the first entry of a table whose tag, which load reads, is
// the one given. The linker writes each that is looked for here.
#define FIND(table, size, load, tag) \
	MOVD	$tag, R9 \
	ADD	$-size, table, R8 \
	ADD	$size, R8 \
	load	(R8), R10 \
	CMP	R10, R9 \
	BNE	-3(PC)

// self holds the address that it was linked at until it is relocated.
DATA	self<>(SB)/8, $self<>(SB)
GLOBL	self<>(SB), NOPTR, $8

// _rt0_ppc64_linux_pie is the entry point of a PIE that names no loader, and does
// the loader's work. All relocations of such a program are R_PPC64_RELATIVE.
TEXT _rt0_ppc64_linux_pie(SB),NOSPLIT|NOFRAME,$0-0
	XOR	R0, R0
	CMP	R13, $0
	BNE	start	// only a loader, run by hand, sets the thread pointer

	MOVD	$self<>(SB), BIAS
	MOVD	(BIAS), R8
	SUB	R8, BIAS

	MOVD	(R1), R3
	ADD	$8, R1, R4
	MOVD	$AT_PHDR, R5
	BL	runtime·auxValue(SB)
	MOVD	R5, PHDRS

	FIND(PHDRS, PHDR_SIZE, MOVWZ, PT_DYNAMIC)
	MOVD	P_VADDR(R8), DYNAMIC
	ADD	BIAS, DYNAMIC
	FIND(DYNAMIC, DYN_SIZE, MOVD, DT_RELA)
	MOVD	D_VAL(R8), RELA
	ADD	BIAS, RELA
	FIND(DYNAMIC, DYN_SIZE, MOVD, DT_RELASZ)
	MOVD	D_VAL(R8), END
	ADD	RELA, END

relocate:
	MOVD	(RELA), R8
	MOVD	R_ADDEND(RELA), R9
	ADD	BIAS, R9
	MOVD	R9, (BIAS)(R8)
	ADD	$RELA_SIZE, RELA
	CMPU	RELA, END
	BLT	relocate

	// The linker gives the constants that hold addresses pages of their own.
	FIND(PHDRS, PHDR_SIZE, MOVWZ, PT_GNU_RELRO)
	MOVD	P_VADDR(R8), R3
	ADD	BIAS, R3
	MOVD	P_MEMSZ(R8), R4
	MOVD	$const__PROT_READ, R5
	SYSCALL	$SYS_mprotect

start:
	BR	_rt0_ppc64_linux(SB)
