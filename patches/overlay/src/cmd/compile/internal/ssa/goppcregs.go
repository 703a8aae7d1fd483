// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// After register allocation, a value's arguments only name registers: what a
// register holds may come from a copy on any edge. So these passes go by which
// registers are live, and not by the graph of values.

import (
	"cmd/compile/internal/types"
	"cmd/internal/src"
	"math/bits"
	"slices"
	"unsafe"
)

// A regSet has a bit for each register of PPC64, by the allocator's numbers.
type regSet uint64

const (
	zeroReg = 0  // R0, which is always zero
	gReg    = 30 // the goroutine, which only a call changes
	xerReg  = 63 // the carry
)

// setOf converts a mask. Releases differ in what that is, but each begins with these 64 bits.
func setOf(m regMask) regSet { return *(*regSet)(unsafe.Pointer(&m)) }

func only(r int8) regSet         { return 1 << r }
func (s regSet) has(r int8) bool { return s&only(r) != 0 }
func (s regSet) first() int8     { return int8(bits.TrailingZeros64(uint64(s))) }
func (s regSet) count() int32    { return int32(bits.OnesCount64(uint64(s))) }

// An allocation is a function whose values have their registers.
type allocation struct {
	f       *Func
	general regSet
	free    regSet   // the general and floating-point registers that the allocator hands out
	reg     []int8   // by value, its register if that is one of those, or else 0
	liveIn  []regSet // by block
}

// tidyRegisters removes moves and constants that the allocator need not have made.
func tidyRegisters(f *Func) {
	general := setOf(f.Config.gpRegMask)
	a := &allocation{f, general, general | setOf(f.Config.fpRegMask), f.Cache.allocInt8Slice(f.NumValues()), make([]regSet, f.NumBlocks())}
	defer f.Cache.freeInt8Slice(a.reg)
	for id, home := range f.RegAlloc[:min(len(f.RegAlloc), len(a.reg))] {
		if pair, ok := home.(LocPair); ok {
			if r, ok := pair[1].(*Register); ok && a.free.has(int8(r.num)) {
				f.Fatalf("v%d has its second result in %v", id, r)
			}
			home = pair[0]
		}
		if r, ok := home.(*Register); ok && a.free.has(int8(r.num)) {
			a.reg[id] = int8(r.num)
		}
	}
	for _, b := range f.Blocks {
		passOnStatements(b)
	}
	a.findLive()
	a.reassign()
	a.bypassCopies()
	a.findLive()
	a.sweep()
	for _, b := range f.Blocks {
		a.branchOnSwap(b)
	}
}

// move gives v another register.
func (a *allocation) move(v *Value, r int8) {
	a.reg[v.ID] = r
	var home Location = &a.f.Config.registers[r]
	if pair, ok := a.f.getHome(v.ID).(LocPair); ok {
		home = LocPair{home, pair[1]}
	}
	a.f.setHome(v, home)
}

// onlyNames reports whether v has no code, and stands for what its register already holds.
func onlyNames(v *Value) bool {
	switch v.Op {
	case OpPhi, OpSelect0, OpSelect1, OpSelectN, OpConvert, OpArgIntReg, OpArgFloatReg, OpPPC64LoweredGetClosurePtr:
		return true
	}
	return false
}

func (a *allocation) reads(v *Value) (s regSet) {
	if onlyNames(v) {
		return only(a.reg[v.ID]) & a.free
	}
	for _, arg := range v.Args {
		s |= only(a.reg[arg.ID])
	}
	return s & a.free
}

// clobbers returns what v may change apart from its result. A call's results are among them.
func (a *allocation) clobbers(v *Value) regSet {
	if info := &opcodeTable[v.Op]; !info.call {
		return setOf(info.reg.clobbers) & a.free
	}
	return a.free
}

func (a *allocation) writes(v *Value) regSet {
	if onlyNames(v) {
		return 0
	}
	return only(a.reg[v.ID])&a.free | a.clobbers(v)
}

// accepts returns the registers in which v can take its argument i, or none if it must stay where it is.
func (a *allocation) accepts(v *Value, i int) regSet {
	switch v.Op {
	case OpCopy, OpStoreReg:
		return a.free
	}
	info := &opcodeTable[v.Op]
	if _, followsABI := v.Aux.(*AuxCall); followsABI || setOf(info.reg.clobbers).has(a.reg[v.Args[i].ID]) {
		return 0
	}
	for _, in := range info.reg.inputs {
		if in.idx == i {
			return setOf(in.regs) & a.free &^ setOf(info.reg.clobbers)
		}
	}
	return 0
}

func (a *allocation) liveOut(b *Block) (live regSet) {
	if b.Kind == BlockRet {
		return a.reads(b.Controls[0])
	}
	for _, e := range b.Succs {
		live |= a.liveIn[e.b.ID]
	}
	return live
}

func (a *allocation) findLive() {
	blocks := a.f.postorder()
	written := make([]regSet, len(blocks))
	for i, b := range blocks {
		var live regSet
		for j := len(b.Values) - 1; j >= 0; j-- {
			writes := a.writes(b.Values[j])
			live = live&^writes | a.reads(b.Values[j])
			written[i] |= writes
		}
		a.liveIn[b.ID] = live
	}
	for changed := true; changed; {
		changed = false
		for i, b := range blocks {
			if more := a.liveOut(b) &^ written[i] &^ a.liveIn[b.ID]; more != 0 {
				a.liveIn[b.ID] |= more
				changed = true
			}
		}
	}
}

// isIdleCopy reports whether v copies a register to itself.
func (a *allocation) isIdleCopy(v *Value) bool {
	return v.Op == OpCopy && a.reg[v.ID] != 0 && a.reg[v.ID] == a.reg[v.Args[0].ID]
}

// isRemade reports whether v is a constant or an address on which no debugger stops.
func isRemade(v *Value) bool {
	return opcodeTable[v.Op].rematerializeable && v.Pos.IsStmt() != src.PosIsStmt
}

// passOnStatements frees a constant that begins a statement, if the next instruction can begin it.
func passOnStatements(b *Block) {
	for i := 1; i < len(b.Values); i++ {
		v, next := b.Values[i-1], b.Values[i]
		if v.Pos.IsStmt() != src.PosIsStmt || !opcodeTable[v.Op].rematerializeable || !v.Pos.SameFileAndLine(next.Pos) {
			continue
		}
		if info := &opcodeTable[next.Op]; !info.generic && !info.zeroWidth {
			v.Pos, next.Pos = v.Pos.WithNotStmt(), next.Pos.WithIsStmt()
		}
	}
}

// sweep removes the copies, restores and constants that nothing reads.
func (a *allocation) sweep() {
	for _, b := range a.f.Blocks {
		live, removed := a.liveOut(b), false
		for i := len(b.Values) - 1; i >= 0; i-- {
			v := b.Values[i]
			r := a.reg[v.ID]
			unread := r != 0 && !live.has(r) && (v.Op == OpCopy || v.Op == OpLoadReg || isRemade(v))
			if v.Uses == 0 && (unread || a.isIdleCopy(v) || v.Op == OpConvert) {
				v.resetArgs()
				b.Values[i], removed = nil, true
				continue
			}
			live = live&^a.writes(v) | a.reads(v)
		}
		if removed {
			b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return v == nil })
		}
	}
}

// A duplicate says that a register holds the same as that of an earlier value.
type duplicate struct {
	reg, from int8
	original  *Value
}

// bypassCopies has values read an original in the place of its copy, which may leave the copy unread.
func (a *allocation) bypassCopies() {
	atEnd := make([][]duplicate, a.f.NumBlocks())
	for _, b := range slices.Backward(a.f.postorder()) {
		var known []duplicate
		if len(b.Preds) == 1 {
			known = slices.Clone(atEnd[b.Preds[0].b.ID])
		}
		for _, v := range b.Values {
			for i, arg := range v.Args {
				for a.isIdleCopy(arg) {
					arg = arg.Args[0]
					v.SetArg(i, arg)
				}
				for _, d := range known {
					if d.reg == a.reg[arg.ID] && a.mayRead(v, i, d.from) {
						v.SetArg(i, d.original)
					}
				}
			}
			if len(known) > 0 && !a.isIdleCopy(v) {
				writes := a.writes(v)
				known = slices.DeleteFunc(known, func(d duplicate) bool { return writes.has(d.reg) || writes.has(d.from) })
			}
			if v.Op == OpCopy && a.reg[v.ID] != 0 && !a.isIdleCopy(v) {
				if original := v.Args[0]; original.Op == OpGetG {
					known = append(known, duplicate{a.reg[v.ID], gReg, original})
				} else if a.reg[original.ID] != 0 {
					known = append(known, duplicate{a.reg[v.ID], a.reg[original.ID], original})
				}
			}
		}
		atEnd[b.ID] = known
	}
}

// mayRead reports whether v, as it stands, can take its argument i from r.
func (a *allocation) mayRead(v *Value, i int, r int8) bool {
	info := &opcodeTable[v.Op]
	if onlyNames(v) || info.resultInArg0 && i == 0 || info.resultNotInArgs && r == a.reg[v.ID] {
		return false
	}
	accepts := a.accepts(v, i)
	return accepts.has(r) || r == gReg && accepts&a.general == a.general
}

// branchOnSwap has b branch on the flags that a compare-and-swap leaves, if it
// would only test the result. Before this point the flags could be lost and
// made again, by a second swap.
func (a *allocation) branchOnSwap(b *Block) {
	if b.Kind != BlockPPC64NE && b.Kind != BlockPPC64EQ || b.FlagsLiveAtEnd || b.Controls[0].Op != OpSelect1 {
		return
	}
	flags := b.Controls[0]
	test := flags.Args[0]
	if test.Op != OpPPC64ANDCCconst || test.AuxInt != 1 || test.Uses != 1 || flags.Uses != 1 || test.Block != b {
		return
	}
	result := test.Args[0]
	if result.Op != OpSelect0 || result.Uses != 1 || result.Block != b || a.liveOut(b)&(a.reads(test)|a.writes(test)) != 0 {
		return
	}
	swap := result.Args[0]
	if swap.Op != OpPPC64LoweredAtomicCas32 && swap.Op != OpPPC64LoweredAtomicCas64 || swap.Block != b {
		return
	}
	isStatement := false
	for _, v := range b.Values[slices.Index(b.Values, swap)+1:] {
		if v == result || v == test || v == flags {
			isStatement = isStatement || v.Pos.IsStmt() == src.PosIsStmt && v.Pos.SameFileAndLine(b.Pos)
		} else if opcodeTable[v.Op].clobberFlags || v.Type.IsFlags() || v.Type.IsTuple() || a.reads(v)&a.reads(test) != 0 {
			return
		}
	}

	if swap.Op == OpPPC64LoweredAtomicCas32 {
		swap.Op = OpPPC64LoweredAtomicCasFlags32
	} else {
		swap.Op = OpPPC64LoweredAtomicCasFlags64
	}
	swap.Type, result.Type = types.NewTuple(types.TypeFlags, types.TypeMem), types.TypeFlags
	a.f.setHome(swap, nil)
	a.f.setHome(result, nil)
	b.SetControl(result)
	b.Kind = BlockPPC64EQ + BlockPPC64NE - b.Kind
	if isStatement {
		b.Pos = b.Pos.WithIsStmt()
	}
	flags.resetArgs()
	test.resetArgs()
	b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return v == test || v == flags })
}
