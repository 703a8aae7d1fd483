// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// The allocator chooses registers in one sweep, and mends each mismatch with a
// move. With the whole function in view, many of them can be chosen again.

import (
	"cmp"
	"slices"
)

// A web is all the writes of a register that reach the same reads, with those
// reads. It can take any other register that is free along its stretches.
type web struct {
	parent      int32 // itself, or a web that it has joined
	first, last int32 // of its stretches, from 1
	writes      int32
	reg         int8
	allowed     regSet
}

// A stretch is a run of points in a block. There is a point at each end of a
// block, and each value has one where it reads and then one where it writes.
type stretch struct{ from, to, web, next int32 }

type webs struct {
	*allocation
	all       []web       // one for each value, then one for each register that is live into a block
	stretches []stretch   // from 1
	entering  []int32     // by block, the first web of the registers that are live into it
	start     []int32     // by block, its first point
	busy      []regSet    // by point
	open      [64]stretch // by register, what trace has found the end of
	budget    int32       // how many more points may be visited, which bounds the time for a huge function
}

// reassign chooses registers again, so that copies become idle, zeros come from R0 and constants leave loops.
func (a *allocation) reassign() {
	f := a.f
	copies, constants := a.candidates()
	if len(copies)+len(constants) == 0 {
		return
	}
	w := &webs{allocation: a, entering: make([]int32, f.NumBlocks()), start: make([]int32, f.NumBlocks())}
	count, points := int32(f.NumValues()), int32(0)
	for _, b := range f.Blocks {
		w.entering[b.ID], w.start[b.ID] = count, points
		count += a.liveIn[b.ID].count()
		points += 2*int32(len(b.Values)) + 2
	}
	w.all, w.busy, w.budget = make([]web, count), make([]regSet, points), 200*points
	w.stretches = make([]stretch, 1, count-int32(f.NumValues())+points/2+1)
	for i := range w.all {
		w.all[i] = web{parent: int32(i), allowed: ^regSet(0)}
	}
	for _, b := range f.Blocks {
		w.trace(b)
	}
	for live := a.liveIn[f.Entry.ID]; live != 0; live &= live - 1 {
		w.limit(w.into(f.Entry, live.first()), live.first(), 0)
	}
	for i := int32(1); i < int32(len(w.stretches)); i++ {
		w.all[w.root(w.stretches[i].web)].link(w.stretches, i, i)
	}

	runs := estimateRuns(f)
	byRuns := func(x, y *Value) int { return cmp.Compare(runs.of(y.Block), runs.of(x.Block)) }
	slices.SortStableFunc(copies, byRuns)
	for _, v := range copies {
		w.coalesce(w.root(int32(v.ID)), w.root(int32(v.Args[0].ID)))
	}
	slices.SortStableFunc(constants, byRuns)
	var hoisted []*Value
	for _, v := range constants {
		if x := &w.all[w.root(int32(v.ID))]; x.allowed.has(zeroReg) {
			x.reg = zeroReg
		} else if x.writes == 1 && w.spreadOverLoop(v, x, runs) {
			hoisted = append(hoisted, v)
		}
	}

	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if r := a.reg[v.ID]; r != 0 && w.all[w.root(int32(v.ID))].reg != r {
				a.move(v, w.all[w.root(int32(v.ID))].reg)
			}
		}
	}
	for _, v := range hoisted {
		b, before := v.Block, preheader(f.loopnest(), v.Block)
		b.Values = slices.DeleteFunc(b.Values, func(other *Value) bool { return other == v })
		v.Block, before.Values = before, append(before.Values, v)
	}
}

// candidates returns the copies between registers, and the constants that are zero or could leave a loop.
func (a *allocation) candidates() (copies, constants []*Value) {
	nest := a.f.loopnest()
	for _, b := range a.f.Blocks {
		inLoop := preheader(nest, b) != nil
		for _, v := range b.Values {
			switch {
			case a.reg[v.ID] == 0:
			case v.Op == OpCopy && a.reg[v.Args[0].ID] != 0:
				copies = append(copies, v)
			case !inLoop && (v.Op != OpPPC64MOVDconst || v.AuxInt != 0):
			case isRemade(v) && (len(v.Args) == 0 && v.Op != OpPPC64LoweredGetCallerPC || len(v.Args) == 1 && v.Args[0].Op == OpSB):
				constants = append(constants, v)
			}
		}
	}
	return copies, constants
}

func (w *webs) root(x int32) int32 {
	for w.all[x].parent != x {
		w.all[x].parent = w.all[w.all[x].parent].parent
		x = w.all[x].parent
	}
	return x
}

// link gives x the list of stretches from first to last.
func (x *web) link(stretches []stretch, first, last int32) {
	if x.first == 0 {
		x.first = first
	} else {
		stretches[x.last].next = first
	}
	x.last = last
}

// join makes one web of two, which both have the register r.
func (w *webs) join(x, y int32, r int8) {
	x, y = w.root(x), w.root(y)
	into, from := &w.all[x], &w.all[y]
	if into.reg = r; x == y {
		return
	}
	from.parent = x
	into.allowed &= from.allowed
	into.writes += from.writes
	if from.first != 0 {
		into.link(w.stretches, from.first, from.last)
	}
}

// limit allows x only r, which it has, and the others given.
func (w *webs) limit(x int32, r int8, others regSet) {
	class := w.general | only(zeroReg)
	if !w.general.has(r) {
		class = w.free &^ w.general
	}
	root := &w.all[w.root(x)]
	root.reg = r
	root.allowed &= others&class | only(r)
}

// into returns the web in which r enters b.
func (w *webs) into(b *Block, r int8) int32 {
	return w.entering[b.ID] + (w.liveIn[b.ID] & (only(r) - 1)).count()
}

func (w *webs) end(b *Block) int32 { return w.start[b.ID] + 2*int32(len(b.Values)) + 1 }

// yields returns the registers in which v can leave its result, or none if it must stay where it is.
func (w *webs) yields(v *Value) regSet {
	info := &opcodeTable[v.Op]
	switch {
	case v.Op == OpPhi, v.Op == OpSelect0, v.Op == OpCopy, v.Op == OpLoadReg, v.Op == OpConvert:
		return w.free
	case v.Op == OpPPC64MOVDconst && v.AuxInt == 0 && isRemade(v):
		return w.free | only(zeroReg)
	case w.clobbers(v).has(w.reg[v.ID]):
		return 0
	}
	for _, out := range info.reg.outputs {
		if out.idx == 0 {
			return setOf(out.regs) & w.free
		}
	}
	return 0
}

// takesZeroReg reports whether v only stores or compares its argument i, for which R0 will do.
func takesZeroReg(v *Value, i int) bool {
	switch v.Op {
	case OpStoreReg:
		return true
	case OpPPC64MOVDstoreidx, OpPPC64MOVWstoreidx, OpPPC64MOVHstoreidx, OpPPC64MOVBstoreidx:
		return i == 2
	case OpPPC64LoweredAtomicCas32, OpPPC64LoweredAtomicCas64, OpPPC64LoweredAtomicStore32, OpPPC64LoweredAtomicStore64:
		return i > 0
	}
	return false
}

// trace finds the stretches of b, from its end to its start, and joins the webs that they connect.
func (w *webs) trace(b *Block) {
	var live regSet
	open := &w.open
	read := func(r int8, x, point int32) {
		if !live.has(r) {
			live |= only(r)
			open[r] = stretch{to: point, web: x}
		}
		w.join(open[r].web, x, r)
	}
	written := func(r int8, point int32) {
		live &^= only(r)
		open[r].from = point
		w.stretches = append(w.stretches, open[r])
		for p := point; p <= open[r].to; p++ {
			w.busy[p] |= only(r)
		}
	}

	for _, e := range b.Succs {
		for in := w.liveIn[e.b.ID]; in != 0; in &= in - 1 {
			read(in.first(), w.into(e.b, in.first()), w.end(b))
		}
	}
	if b.Kind == BlockRet {
		for _, result := range b.Controls[0].Args {
			if r := w.reg[result.ID]; r != 0 {
				read(r, int32(result.ID), w.end(b))
				w.limit(int32(result.ID), r, 0)
			}
		}
	}
	for i := len(b.Values) - 1; i >= 0; i-- {
		v := b.Values[i]
		info, x, r := &opcodeTable[v.Op], int32(v.ID), w.reg[v.ID]
		reading := w.start[b.ID] + 1 + 2*int32(i)
		writing := reading + 1
		if r != 0 {
			read(r, x, writing)
			w.limit(x, r, w.yields(v))
			w.all[w.root(x)].writes++
		}
		if onlyNames(v) {
			for _, arg := range v.Args {
				if r != 0 && w.reg[arg.ID] == r {
					w.join(x, int32(arg.ID), r)
				}
			}
			continue
		}

		if r != 0 && info.resultNotInArgs {
			written(r, reading)
		} else if r != 0 {
			written(r, writing)
		}
		clobbers := w.clobbers(v)
		w.busy[writing] |= clobbers
		for results := live & clobbers; results != 0; results &= results - 1 {
			w.limit(open[results.first()].web, results.first(), 0)
			written(results.first(), writing)
		}
		for j, arg := range v.Args {
			from := w.reg[arg.ID]
			if from == 0 {
				continue
			}
			read(from, int32(arg.ID), reading)
			accepts := w.accepts(v, j)
			if takesZeroReg(v, j) {
				accepts |= only(zeroReg)
			}
			w.limit(int32(arg.ID), from, accepts)
			if j == 0 && info.resultInArg0 {
				w.join(x, int32(arg.ID), r)
			}
		}
	}
	for in := w.liveIn[b.ID]; in != 0; in &= in - 1 {
		read(in.first(), w.into(b, in.first()), w.start[b.ID])
		written(in.first(), w.start[b.ID])
	}
	if live != 0 {
		w.f.Fatalf("%v reads registers %#x that are not live into it", b, live)
	}
}

// mark clears some registers at each point of x, and sets others. It returns those that stayed set.
func (w *webs) mark(x *web, clear, set regSet) (others regSet) {
	for i := x.first; i != 0; i = w.stretches[i].next {
		s := w.stretches[i]
		w.budget -= s.to - s.from + 1
		for p := s.from; p <= s.to; p++ {
			others |= w.busy[p] &^ clear
			w.busy[p] = w.busy[p]&^clear | set
		}
	}
	return others
}

// coalesce gives two webs the same register, if they never meet and one is free along both.
func (w *webs) coalesce(i, j int32) {
	x, y := &w.all[i], &w.all[j]
	choices := x.allowed & y.allowed & w.free
	if i == j || choices == 0 || w.budget < 0 {
		return
	}
	// For the moment, x holds a register that no web has.
	taken := w.mark(x, only(x.reg), only(gReg)) | w.mark(y, only(y.reg), 0)
	if choices &^= taken; choices == 0 || taken.has(gReg) {
		w.mark(x, only(gReg), only(x.reg))
		w.mark(y, 0, only(y.reg))
		return
	}
	r := choices.first()
	if either := choices & (only(x.reg) | only(y.reg)); either != 0 {
		r = either.first()
	}
	w.join(i, j, r)
	w.mark(x, only(gReg), only(r))
}

// preheader returns the one block that leads into the loop around b, if that is an innermost loop.
func preheader(nest *loopnest, b *Block) (before *Block) {
	l := nest.b2l[b.ID]
	if l == nil || !l.isInner || nest.hasIrreducible {
		return nil
	}
	for _, e := range l.header.Preds {
		if nest.b2l[e.b.ID] == l {
			continue
		}
		if before != nil || e.b.Kind != BlockPlain {
			return nil
		}
		before = e.b
	}
	return before
}

// spreadOverLoop gives x, the web of the constant v, a register for all of the
// loop around it, if most turns need v and one is free. It reports whether it did.
func (w *webs) spreadOverLoop(v *Value, x *web, runs runCounts) bool {
	nest := w.f.loopnest()
	before, l := preheader(nest, v.Block), nest.b2l[v.Block.ID]
	if before == nil || l.containsUnavoidableCall || w.budget < 0 || 2*runs.of(v.Block) < runs.of(l.header) {
		return false
	}
	var loop web
	add := func(from, to int32) {
		w.stretches = append(w.stretches, stretch{from: from, to: to})
		last := int32(len(w.stretches) - 1)
		loop.link(w.stretches, last, last)
	}
	add(w.end(before), w.end(before))
	for _, b := range w.f.Blocks {
		if nest.b2l[b.ID] == l {
			add(w.start[b.ID], w.end(b))
		}
	}
	w.budget -= int32(len(w.f.Blocks))
	choices := x.allowed & w.free &^ w.mark(x, only(x.reg), 0) &^ w.mark(&loop, 0, 0)
	if choices != 0 {
		x.reg = choices.first()
		w.mark(&loop, 0, only(x.reg))
	}
	w.mark(x, 0, only(x.reg))
	return choices != 0
}
