// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file finds which variant of an indirect function a CPU is given.

import "slices"

// A choice is what a resolver does.
type choice struct {
	functions []uint64 // that it may return
	loads     []value  // the addresses of the unknown doublewords that it reads
}

// choiceOf takes each path through a resolver by itself. It fails unless that
// does nothing but work out an address and return it.
func (p *program) choiceOf(f *function, has hwcaps) (c choice, ok bool) {
	load := func(at value) value {
		v := p.load(at, has)
		if at = p.place(at); v.base == number && at.base != number && !slices.Contains(c.loads, at) {
			c.loads = append(c.loads, at)
		}
		return v
	}
	budget := 1 << 16
	var run func(off uint64, m machine, branchesLeft int) bool
	run = func(off uint64, m machine, branchesLeft int) bool {
		for ; f.contains(off) && budget > 0 && branchesLeft > 0; off += 4 {
			budget--
			i := instruction(p.word(off))
			if !i.isBranch() {
				if i.mayStore() {
					return false
				}
				m.execute(i, load)
				continue
			}
			to := p.targets(f.extent, off)
			if i.isCall() || len(to) == 1 && i.opcode() == opCR || len(to) > 1 {
				return false
			}
			taken, passed := true, false
			if i.opcode() != opBranch {
				taken, passed = m.outcomes(i)
			}
			if taken && to != nil && !run(to[0], m, branchesLeft-1) {
				return false
			}
			if taken && to == nil {
				result := p.place(m.gpr[3])
				chosen, isCode := p.codeAt(result.ones)
				if i.extended() != extendedBclr || result.base != inFile || !isCode {
					return false
				}
				c.functions = append(c.functions, chosen)
			}
			if !passed {
				return true
			}
		}
		return false
	}
	m := p.unknownMachine()
	m.onOnePath = true
	ok = run(f.start, m, 64)
	return c, ok
}

// mayStore reports whether i could put a general register in memory.
func (i instruction) mayStore() bool {
	op := i.opcode()
	return op == 62 || op == opRegisters && i.extended()&31 >= 20 && i.extended()&31 <= 23
}
