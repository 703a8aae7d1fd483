// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// Once registers are allocated, blocks may come in any order. This one runs few jumps.

import (
	"cmp"
	"slices"
)

// runCounts guesses how often each block runs. It uses integers, so that every host makes the same code.
type runCounts []struct {
	runs   int64
	order  int32 // in reverse postorder
	panics bool  // every path from it does
}

const (
	certainty = 256 // the sum of the odds of a block's edges
	loopTurns = 8
)

func (c runCounts) of(b *Block) int64 { return c[b.ID].runs }

func (c runCounts) loopsBack(from, to *Block) bool { return c[to.ID].order <= c[from.ID].order }

// odds returns the share of b's runs that go on to its successor i.
func (c runCounts) odds(b *Block, i int) int64 {
	first := int64(certainty / 2)
	switch {
	case len(b.Succs) == 1 || b.Kind == BlockDefer:
		first = certainty
	case c[b.Succs[0].b.ID].panics != c[b.Succs[1].b.ID].panics:
		first = certainty * b2i(c[b.Succs[1].b.ID].panics)
	case b.Likely == BranchLikely:
		first = certainty - certainty/loopTurns
	case b.Likely == BranchUnlikely:
		first = certainty / loopTurns
	}
	return [...]int64{first, certainty - first}[i]
}

func estimateRuns(f *Func) runCounts {
	c, blocks := make(runCounts, f.NumBlocks()), f.postorder()
	for i, b := range blocks {
		c[b.ID].order = int32(len(blocks) - i)
		c[b.ID].panics = b.Kind == BlockExit || len(b.Succs) > 0 && !slices.ContainsFunc(b.Succs, func(e Edge) bool { return !c[e.b.ID].panics })
	}
	c[f.Entry.ID].runs = 1 << 30
	for _, b := range slices.Backward(blocks) {
		runs, turns := c.of(b), int64(1)
		for _, e := range b.Preds {
			if c.loopsBack(e.b, b) {
				turns = loopTurns
			} else {
				runs += c.of(e.b) * c.odds(e.b, e.i) / certainty
			}
			runs = min(runs, 1<<48)
		}
		c[b.ID].runs = runs*turns + 1
	}
	return c
}

// The AuxInt of a plain block that closes a loop may say how it does without a jump to the loop's test.
const (
	PPC64RepeatsTest = 1 + iota // it has a copy of the test and its branch
	PPC64CountsDown             // its last value, an addition, sets the flags for a copy of the branch
)

// PPC64LoneCompare returns the comparison that b branches on, if b has no other code.
func PPC64LoneCompare(b *Block) *Value {
	if len(b.Succs) != 2 || len(b.Values) == 0 {
		return nil
	}
	last := b.Values[len(b.Values)-1]
	if last != b.Controls[0] || !last.Type.IsFlags() || onlyNames(last) {
		return nil
	}
	for _, v := range b.Values[:len(b.Values)-1] {
		if v.Op != OpPhi {
			return nil
		}
	}
	return last
}

// closeLoop decides how b, which jumps back to a loop's header, ends.
func closeLoop(b *Block, carries bool) {
	test := PPC64LoneCompare(b.Succs[0].b)
	if test == nil {
		return
	}
	b.AuxInt = PPC64RepeatsTest
	if len(b.Values) == 0 || carries || test.Op != OpPPC64CMPconst || test.AuxInt != 0 {
		return
	}
	if last := b.Values[len(b.Values)-1]; last.Op == OpPPC64ADDconst && is16Bit(last.AuxInt) && last.Reg() == test.Args[0].Reg() {
		b.AuxInt = PPC64CountsDown
	}
}

// usesCarry reports whether any value of f is kept in the carry, which addic. changes.
func usesCarry(f *Func) bool {
	return slices.ContainsFunc(f.RegAlloc, func(home Location) bool {
		r, ok := home.(*Register)
		return ok && r.num == xerReg
	})
}

// A fall is a pair of blocks, with what is saved if the second follows the first.
type fall struct {
	from, to *Block
	saves    int64
}

// jumpCost is what a jump costs, where taking a branch that runs anyway costs 1.
const jumpCost = 4

// falls lists the pairs that f could have, the best first.
func falls(f *Func, c runCounts) (list []fall) {
	list = make([]fall, 0, 2*len(f.Blocks))
	carries := usesCarry(f)
	for _, b := range f.Blocks {
		if b.Kind == BlockPlain && c.loopsBack(b, b.Succs[0].b) {
			if closeLoop(b, carries); b.AuxInt != 0 {
				header := &c[b.Succs[0].b.ID]
				header.runs = max(header.runs-c.of(b), header.runs/loopTurns)
			}
		}
	}
	for _, b := range f.Blocks {
		branch := b
		if b.Kind == BlockPlain && b.AuxInt != 0 {
			branch = b.Succs[0].b
		}
		if branch.Kind == BlockPlain || branch.Kind == BlockDefer {
			list = append(list, fall{b, b.Succs[0].b, jumpCost * certainty * c.of(b)})
			continue
		}
		// With neither successor after it, a block needs a jump on its rarer path.
		for i, e := range branch.Succs {
			if !c.loopsBack(b, e.b) || c.odds(branch, i) < certainty/2 {
				list = append(list, fall{b, e.b, c.of(b) * (c.odds(branch, i) + (jumpCost-1)*min(c.odds(branch, 0), c.odds(branch, 1)))})
			}
		}
	}
	slices.SortStableFunc(list, func(x, y fall) int { return cmp.Compare(y.saves, x.saves) })
	return list
}

// chainBlocks joins blocks into chains, by the best pairs that fit. Chains that panic come last.
func chainBlocks(f *Func) {
	if len(f.Blocks) == 1 {
		return
	}
	f.invalidateCFG()
	c := estimateRuns(f)
	links := make([]struct {
		previous, next *Block
		otherEnd       *Block // of its chain, for a block at one end
	}, f.NumBlocks())
	for _, b := range f.Blocks {
		links[b.ID].otherEnd = b
	}
	for _, pair := range falls(f, c) {
		from, to := &links[pair.from.ID], &links[pair.to.ID]
		if head, tail := from.otherEnd, to.otherEnd; from.next == nil && to.previous == nil && head != pair.to {
			from.next, to.previous = pair.to, pair.from
			links[head.ID].otherEnd, links[tail.ID].otherEnd = tail, head
		}
	}
	order := make([]*Block, 0, len(f.Blocks))
	for _, last := range []bool{false, true} {
		for _, head := range f.Blocks {
			if links[head.ID].previous == nil && last == (c[head.ID].panics && head != f.Entry) {
				for b := head; b != nil; b = links[b.ID].next {
					order = append(order, b)
				}
			}
		}
	}
	copy(f.Blocks, order)
}
