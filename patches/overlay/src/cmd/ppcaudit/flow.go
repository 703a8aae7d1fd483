// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file follows the paths through one function.

import "slices"

// A function is a stretch of code from one entry point to the next.
type function struct {
	extent
	entries    []uint64 // the places at which it may be entered with anything in the registers
	isResolver bool     // of an indirect function
	mayReturn  bool
	all        *flow // with nothing known of HWCAP
}

// A flow is what a function may do.
type flow struct {
	reached    []bool   // by instruction
	branches   []uint64 // the places outside that it calls, or goes on to
	mentions   []uint64 // the places in the file whose addresses it forms
	halves     []uint16 // the immediates that it adds to unknown values, which may be halves of addresses
	readsHWCAP bool
	isOpaque   bool // it jumps to where we cannot tell
}

const (
	extendedBclr, extendedBcctr = 16, 528
	nop                         = opOri << 26
)

func (i instruction) isBranch() bool {
	op := i.opcode()
	return op == opBranch || op == opBranchIf || op == opCR && (i.extended() == extendedBclr || i.extended() == extendedBcctr)
}

func (i instruction) isCall() bool { return i.isBranch() && i&1 != 0 && i != bclNext }

// isPadding reports whether i is one of the forms of nop.
func (i instruction) isPadding() bool { return i&^(31<<21|31<<16) == nop && i.t() == i.a() }

// target returns where the branch i, at addr, goes, if it says so itself.
func (i instruction) target(addr uint64) (uint64, bool) {
	if i&2 != 0 {
		addr = 0
	}
	switch i.opcode() {
	case opBranch:
		return addr + uint64(int32(i&^3)<<6>>6), true
	case opBranchIf:
		return addr + uint64(i.signed()&^3), true
	}
	return 0, false
}

// targets returns the places that the instruction at off may branch to. They
// are unknown for a return, and for a bctr with no table after it.
func (im *image) targets(c extent, off uint64) (list []uint64) {
	i := instruction(im.word(off))
	if addr, ok := i.target(c.addr + (off - c.start)); ok {
		if to, ok := im.offsetOf(addr); ok {
			return []uint64{to}
		}
	} else if i == bctr {
		table := extent{start: off + 4, end: im.afterJumpTable(off+4, c.end)}
		for entry := range table.records(4) {
			list = append(list, table.start+uint64(int32(im.word(entry))))
		}
	}
	return list
}

// mayReturn reports whether f has any way out but a call.
func (p *program) mayReturn(f *function) bool {
	runsOn := true
	for off := range p.instructions(f.extent) {
		i := instruction(p.word(off))
		if i.isBranch() && !i.isCall() {
			if to := p.targets(f.extent, off); i.opcode() == opCR || to == nil || !f.contains(to[0]) {
				return true
			}
		}
		if !i.isPadding() {
			runsOn = i.opcode() != opBranch || i.isCall()
		}
		if off+4 < f.end && p.word(off+4) == 0 {
			runsOn = false
		}
	}
	return runsOn
}

// returnsFrom reports whether a call with these targets may return.
func (p *program) returnsFrom(targets []uint64) bool {
	if targets == nil {
		return true
	}
	f := p.functionOf(targets[0])
	return f == nil || f.mayReturn
}

// A walk finds the flow of a function.
type walk struct {
	*program
	flow
	f       *function
	load    memory
	states  map[uint64]*machine // at each place that a branch leads to
	pending []uint64
}

// flowOf follows f on a processor whose HWCAP words are as given.
func (p *program) flowOf(f *function, has hwcaps) *flow {
	w := &walk{program: p, f: f, states: map[uint64]*machine{}}
	w.reached = make([]bool, (f.size()+3)/4)
	w.load = func(at value) value {
		v := p.load(at, has)
		w.readsHWCAP = w.readsHWCAP || v.fromHWCAP
		return v
	}
	for _, entry := range f.entries {
		w.follow(entry)
	}
	afterCall := false
	for off := range p.instructions(f.extent) {
		// What no branch leads to may be a handler of exceptions. So may what
		// follows a call, which perhaps never returns.
		i := instruction(p.word(off))
		if i.isPadding() {
			continue
		}
		if !w.reached[(off-f.start)/4] && (f.all == nil || afterCall) {
			w.follow(off)
			if f.all == nil {
				f.entries = append(f.entries, off)
			}
		}
		afterCall = i.isCall() && p.returnsFrom(p.targets(f.extent, off))
	}
	for _, list := range []*[]uint64{&w.branches, &w.mentions} {
		slices.Sort(*list)
		*list = slices.Clone(slices.Compact(*list))
	}
	result := w.flow
	return &result
}

// follow takes every path from entry, until what is known at each place holds for all of them.
func (w *walk) follow(entry uint64) {
	m := w.unknownMachine()
	for w.goTo(entry, &m); len(w.pending) > 0; {
		off := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		for m = *w.states[off]; w.step(off, &m); {
			if off += 4; off >= w.f.end || w.states[off] != nil {
				w.goTo(off, &m)
				break
			}
		}
	}
}

func (w *walk) goTo(off uint64, m *machine) {
	switch known := w.states[off]; {
	case !w.f.contains(off):
		w.branches = append(w.branches, off)
	case known == nil:
		// A path that has already run through here has left its own conclusions further on.
		first := *m
		w.states[off], w.pending = &first, append(w.pending, off)
	case known.merge(m):
		w.pending = append(w.pending, off)
	}
}

// step applies the instruction at off to m, and reports whether the next may follow it.
func (w *walk) step(off uint64, m *machine) bool {
	i := instruction(w.word(off))
	if i.opcode() == 0 {
		// glibc aborts with a zero word, which its compiler takes to be harmless.
		return i == 0 && w.afterZero(off) == off+4 && w.word(off-4) != nop && w.word(off+4) != 0
	}
	w.reached[(off-w.f.start)/4] = true
	if !i.isBranch() {
		w.noteAddress(i, m)
		m.execute(i, w.load)
		return !i.isTrap()
	}
	taken, passed := true, false
	if i.opcode() != opBranch {
		taken, passed = m.outcomes(i)
	}
	if !taken {
		return true
	}
	targets := w.targets(w.f.extent, off)
	if i.isCall() {
		w.branches = append(w.branches, targets...)
		m.call()
		return passed || w.returnsFrom(targets)
	}
	// A pointer from memory leads to a place that is exposed or mentioned. A sum may lead anywhere.
	w.isOpaque = w.isOpaque || i == bclNext || targets == nil && i.opcode() == opCR && i.extended() == extendedBcctr && !m.ctr.isLoaded
	for _, to := range targets {
		w.goTo(to, m)
	}
	return passed
}

// isTrap reports whether i is tw or td with every condition.
func (i instruction) isTrap() bool {
	return i.opcode() == opRegisters && i.t() == 31 && (i.extended() == 4 || i.extended() == 68)
}

// noteAddress records the address of a function that i may form, or load a descriptor from.
func (w *walk) noteAddress(i instruction, m *machine) {
	var formed value
	switch i.opcode() {
	case opAddi, opAddis, opLd:
		n := i.signed()
		if i.opcode() == opAddis {
			n <<= 16
		}
		if formed = m.baseOf(i).plus(n); formed == (value{}) && i.opcode() == opAddi && i.a() != stackPointer {
			w.halves = append(w.halves, uint16(i))
		}
	case opOri:
		formed = m.gpr[i.t()].or(constant(i.unsigned()))
	}
	if at := w.place(formed); at.base == inFile {
		// The upper half alone, which addis gives, points anywhere.
		if off, ok := w.codeAt(at.ones); ok && (i.opcode() != opAddis || w.functionOf(off).start == off) {
			w.mentions = append(w.mentions, off)
			isTable := w.word(off-4) == bctr && w.afterJumpTable(off, w.f.end) > off
			w.isOpaque = w.isOpaque || off != w.f.start && w.f.contains(off) && !isTable
		}
	}
}
