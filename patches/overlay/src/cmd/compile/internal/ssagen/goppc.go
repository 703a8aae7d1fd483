// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssagen

// For GOPPC CPUs, these improve a function's instructions once all are there.

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/internal/obj"
	"cmd/internal/obj/ppc64"
	"cmd/internal/src"
	"internal/abi"
	"internal/buildcfg"
	"slices"
)

func tunesForGOPPC() bool { return buildcfg.PPC != nil && base.Flag.N == 0 }

// isCall reports whether p is a call. One of a closure or through an interface is a BCL.
func isCall(p *obj.Prog) bool {
	return p.As == obj.ACALL || p.As == ppc64.ABCL || p.As == obj.ADUFFZERO || p.As == obj.ADUFFCOPY
}

// maxOwnFrames is the most calls that get a frame each. Any more would take
// more code than one frame and a stack check for the whole function.
const maxOwnFrames = 6

// treatAsLeaf spares a function that calls nothing, unless a check fails, its
// stack check. If it has no locals, it gets a frame only on the way to a panic.
// It reports whether that is so.
func (s *State) treatAsLeaf(locals int64) bool {
	fn, fixed := s.pp.Text.From.Sym, base.Ctxt.Arch.FixedFrameSize
	// The runtime's chains of functions without a stack check have no room for more.
	if !tunesForGOPPC() || base.Flag.CompilingRuntime && !fn.NoSplit() || base.Ctxt.Flag_shared || base.Ctxt.Flag_dynlink ||
		fixed+s.maxarg+locals >= abi.StackSmall {
		return false
	}
	var panics []*obj.Prog
	for p := s.pp.Text; p != nil; p = p.Link {
		switch to := p.To.Sym; {
		case p.As == obj.ACALL && to != nil && (to == ir.Syms.PanicBounds || to == ir.Syms.Panicdivide || to == ir.Syms.Panicshift):
			panics = append(panics, p)
		case isCall(p):
			return false
		}
	}
	if len(panics) == 0 {
		return false // the assembler knows a true leaf
	}
	fn.Set(obj.AttrNoSplit, true)
	if s.maxarg+locals != 0 || len(panics) > maxOwnFrames {
		return false
	}

	fn.Set(obj.AttrNoFrame, true)
	for _, p := range panics {
		// A branch may lead to p, so p becomes the first of these.
		callee := p.To
		p.As, p.From, p.To = ppc64.AMOVD, obj.Addr{Type: obj.TYPE_REG, Reg: ppc64.REG_LR}, obj.Addr{Type: obj.TYPE_REG, Reg: ppc64.REGTMP}
		p = s.pp.Append(p, ppc64.AMOVDU, obj.TYPE_REG, ppc64.REGTMP, 0, obj.TYPE_MEM, ppc64.REGSP, -fixed)
		p.Pos = p.Pos.WithNotStmt()
		p = s.pp.Append(p, obj.ACALL, obj.TYPE_NONE, 0, 0, obj.TYPE_NONE, 0, 0)
		p.To = callee
		// A traceback finds the size of the frame by the return address, which is this nop.
		p = s.pp.Append(p, ppc64.AOR, obj.TYPE_CONST, 0, 0, obj.TYPE_REG, ppc64.REGZERO, 0)
		p.Spadj = -int32(fixed)
	}
	return true
}

// shareInlineMarks replaces the nops that stand for inlined calls. A traceback
// and a debugger need some instruction with the position of each call, so a
// neighbour takes that position, if neither needs the one that it has.
func (s *State) shareInlineMarks(marks map[*obj.Prog]int32) {
	if !tunesForGOPPC() {
		return
	}
	startsBlock := make([]bool, s.pp.Next.Pc+1)
	for _, p := range s.bstart {
		if p != nil {
			startsBlock[p.Pc] = true
		}
	}
	var run []*obj.Prog // instructions that all run once, if one does
	finish := func() {
		for i, nop := range run {
			id, isMark := marks[nop]
			if !isMark || nop.As == obj.ANOP {
				continue
			}
			spare := func(p *obj.Prog) bool { _, isMark := marks[p]; return !isMark && hasSparePosition(p) }
			after, before := run[i+1:min(i+1+markReach, len(run))], run[max(i-markReach, 0):i]
			var p *obj.Prog
			if j := slices.IndexFunc(after, spare); j >= 0 {
				p = after[j]
			}
			for j := len(before) - 1; j >= 0 && p == nil; j-- {
				if spare(before[j]) {
					p = before[j]
				}
			}
			if p != nil {
				p.Pos = nop.Pos.WithIsStmt()
				s.pp.CurFunc.LSym.Func().AddInlMark(p, id)
				nop.As, nop.Pos, nop.From, nop.To = obj.ANOP, src.NoXPos, obj.Addr{}, obj.Addr{}
			}
		}
		run = run[:0]
	}
	var skipTo int64
	for p := s.pp.Text; p != s.pp.Next; p = p.Link {
		if p.Pc < int64(len(startsBlock)) && startsBlock[p.Pc] {
			finish()
		}
		// Only a branch within the code of one value has its target yet. What it skips or repeats is left alone.
		switch target := p.To.Target(); {
		case target != nil && target.Pc > p.Pc:
			skipTo = max(skipTo, target.Pc)
		case target != nil:
			for len(run) > 0 && run[len(run)-1].Pc >= target.Pc {
				run = run[:len(run)-1]
			}
		case p.Pc >= skipTo && !isEmpty(p):
			if run = append(run, p); p.To.Type == obj.TYPE_BRANCH || p.As == obj.ARET || isCall(p) {
				finish()
			}
		}
	}
	finish()
}

// markReach is how many instructions away the position of an inlined call may go.
// An unrolled loop such as MD5's starts with 16 nops in a row.
const markReach = 32

func isEmpty(p *obj.Prog) bool {
	return p.As == obj.ANOP || p.As == obj.APCDATA || p.As == obj.AFUNCDATA || p.As == obj.ATEXT || p.As == obj.APCALIGN || p.As == obj.APCALIGNMAX
}

// hasSparePosition reports whether p begins no statement, and can neither call nor fault.
func hasSparePosition(p *obj.Prog) bool {
	mayFault := func(a obj.Addr) bool {
		return a.Type == obj.TYPE_MEM && a.Name == obj.NAME_NONE && a.Reg != ppc64.REGSP
	}
	isStatement := p.Pos.IsStmt() == src.PosIsStmt || p.Pos.IsStmt() == src.PosDefaultStmt && p.To.Type != obj.TYPE_BRANCH
	return !isStatement && !isCall(p) && p.As != obj.ARET && !mayFault(p.From) && !mayFault(p.To)
}
