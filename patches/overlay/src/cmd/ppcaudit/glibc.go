// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// Two parts of glibc test a copy of a HWCAP bit that has gone through memory,
// where flow.go does not follow it. They are known by sight, and each is
// excused only the instructions that the bit stands for.

import (
	"cmd/internal/obj/ppc64"
	"internal/buildcfg"
	"regexp"
)

// lister is glibc's table of every variant of each routine, for its own tests. It calls none.
const lister = "__libc_ifunc_impl_list"

// guardedByFlag reports whether the instruction at off, in f, belongs to one of those parts.
func (p *program) guardedByFlag(f *function, off uint64) bool {
	// The loader's trampoline for LD_AUDIT and LD_PROFILE keeps the AltiVec bit in its
	// frame. It is written in assembly, and these words follow the making of that frame.
	const profileResolve = "\xf8\x61\x00\x70\x7d\x63\x5b\x78\xf8\x81\x00\x78\x78\x04\x0f\xa4"
	i := instruction(p.word(off))
	if ppc64.Needs(uint32(i)) == buildcfg.PPCAltiVec {
		return string(p.read(f.start+12, len(profileResolve))) == profileResolve
	}
	// A mutex is marked for lock elision only on a processor with transactional memory,
	// of which the shared C library makes no other use.
	return i.isTransactional() && (p.lister != nil && !p.isFixed() || elision.MatchString(p.functionAt(off)))
}

var elision = regexp.MustCompile(`^__lll_(|un|try|clock|timed)lock_elision$`)

func (i instruction) isTransactional() bool {
	const tbegin, tend, tabort, mfspr = 654, 686, 910, 339
	const texasr, texasru = 130, 131
	x, spr := i.extended(), i.b()<<5|i.a()
	return i.opcode() == opRegisters && (x == tbegin || x == tend || x == tabort || x == mfspr && (spr == texasr || spr == texasru))
}
