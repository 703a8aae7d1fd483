// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file knows where glibc keeps AT_HWCAP and AT_HWCAP2, and which of their bits a CPU cannot have.

import (
	"cmp"
	"debug/elf"
	"internal/buildcfg"
	"slices"
)

// hwcaps is what is known of the two words.
type hwcaps [2]value

var unknownHWCAP = hwcaps{{fromHWCAP: true}, {fromHWCAP: true}}

// promises lists, for each word, the bits that Linux sets only if the processor has the features.
var promises = [2]map[uint64]buildcfg.PPCFeature{{
	0x1000_0000: buildcfg.PPCAltiVec,
	0x0008_0000: buildcfg.PPCFsqrt,                      // POWER4, which the 970 claims too
	0x0004_0000: buildcfg.PPCFsqrt | buildcfg.PPCPopcnt, // POWER5
	0x0002_0000: buildcfg.PPCFround,                     // POWER5+
	0x0001_0000: buildcfg.PPCPower8,                     // Cell, which is no GOPPC CPU
	0x0000_1400: buildcfg.PPCLdbrx,                      // ISA 2.05, decimal floating point
	0x0000_0200: buildcfg.PPCPower8,                     // POWER6 in its raw mode
	0x0000_0180: buildcfg.PPCVSX,                        // ISA 2.06, VSX
}, {
	0x0800_0000: buildcfg.PPCIsel,
	0xd7fe_0000: buildcfg.PPCPower8, // from ISA 2.07 to 3.1, with scv and darn
}}

func hwcapsOf(cpu *buildcfg.PPCCPU) hwcaps {
	has := unknownHWCAP
	for word := range has {
		has[word].zeros = ^uint64(lowWord)
		for bits, features := range promises[word] {
			if cpu.Lacks(features) {
				has[word].zeros |= bits
			}
		}
	}
	return has
}

// threadHWCAP is where each thread has a copy of both words, AT_HWCAP first.
// It is part of glibc's ABI, for __builtin_cpu_supports.
var threadHWCAP = address(inThread, 0).plus(-0x7068)

// usesGlibc reports whether the file is glibc, holds it or is linked with it, and has the sections to show how.
func (im *image) usesGlibc() bool {
	return elf.Type(im.header.Type) != elf.ET_REL &&
		(im.sectionNamed(".note.ABI-tag").size() > 0 || im.after(im.sectionNamed(".dynstr"), "\x00GLIBC_").size() > 0)
}

// load returns what is known of the doubleword at an address.
func (p *program) load(at value, has hwcaps) value {
	switch at = p.place(at); {
	case at.base == number:
	case at == threadHWCAP:
		return has[0].and(constant(lowWord)).rotate(32).or(has[1].and(constant(lowWord)))
	case at == p.hwcap[0]:
		return has[0]
	case at == p.hwcap[1]:
		return has[1]
	case at.base == inFile:
		return p.loader[at.ones]
	}
	return value{}
}

// findHWCAP sets p.hwcap. The variables are private to glibc, move from one
// version to the next, and have no names in a stripped file. So they are told by
// how glibc's own code uses them.
func (p *program) findHWCAP() {
	var reads [][]value
	var inTheLoader []value
	for _, f := range p.functions {
		if f.isResolver {
			c, _ := p.choiceOf(f, unknownHWCAP)
			reads = append(reads, c.loads)
			inTheLoader = append(inTheLoader, slices.DeleteFunc(slices.Clone(c.loads), func(v value) bool { return v.base != inLoader })...)
		}
	}
	// setjmp tests the first. A library without that has resolvers, which read
	// no doubleword of the loader's before it.
	first := p.testedBySetjmp()
	if first.base == number && inTheLoader != nil {
		first = slices.MinFunc(inTheLoader, func(a, b value) int { return cmp.Compare(a.ones, b.ones) })
	}
	// The resolvers that read the first read one other doubleword.
	var others []value
	for _, loads := range reads {
		if slices.Contains(loads, first) {
			others = append(others, slices.DeleteFunc(loads, func(v value) bool { return v == first })...)
		}
	}
	p.hwcap[0] = first
	if others = slices.Compact(others); len(others) == 1 && others[0].base == first.base {
		p.hwcap[1] = others[0]
	}
}

// testedBySetjmp returns the address of the word by which glibc's setjmp decides to save the vector registers.
func (p *program) testedBySetjmp() (at value) {
	const (
		testAltiVec = 0x74c61000          // andis. r6,r6,0x1000, which a beq follows
		findBuffer  = 0x38a30140_70a6000f // addi r5,r3,320; andi. r6,r5,15
		readVRSAVE  = 0x7c0042a6          // mfvrsave r0
		setUp       = 3 * 4               // the instructions that load r6
	)
	for _, c := range p.code {
		for off := range c.from(setUp).records(4) {
			if p.word(off) != testAltiVec || p.doubleword(off+8) != findBuffer || p.word(off+16) != readVRSAVE {
				continue
			}
			m := p.unknownMachine()
			for off := range (extent{start: off - setUp, end: off}).records(4) {
				m.execute(instruction(p.word(off)), func(from value) value {
					at = p.place(from)
					return p.load(from, unknownHWCAP)
				})
			}
			return at
		}
	}
	return value{}
}
