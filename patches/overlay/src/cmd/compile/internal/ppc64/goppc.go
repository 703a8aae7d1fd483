// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppc64

import (
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/ssagen"
	"cmd/internal/obj"
	"cmd/internal/obj/ppc64"
	"internal/buildcfg"
)

// initGOPPC lets genForCPU see each value first.
func initGOPPC(arch *ssagen.ArchInfo) {
	if buildcfg.PPC == nil {
		return
	}
	arch.SSAGenValue = func(s *ssagen.State, v *ssa.Value) {
		if !genForCPU(emitter{s}, v) {
			ssaGenValue(s, v)
		}
	}
	arch.SSAGenBlock = genBlock
}

// genBlock ends b, with the test of its loop if that saves a jump.
func genBlock(s *ssagen.State, b, next *ssa.Block) {
	if b.Kind == ssa.BlockPlain && b.AuxInt != 0 {
		header := b.Succs[0].Block()
		test := ssa.PPC64LoneCompare(header)
		// The comparison stands for the jump, such as a continue, and the branch for the test.
		if b.AuxInt == ssa.PPC64RepeatsTest {
			ssaGenValue(s, test)
		}
		s.DebugFriendlySetPosFrom(test)
		b = header
	}
	ssaGenBlock(s, b, next)
}

// countsDown reports whether v is an addition that also does the test of its loop.
func countsDown(v *ssa.Value) bool {
	b := v.Block
	return b.Kind == ssa.BlockPlain && b.AuxInt == ssa.PPC64CountsDown && v == b.Values[len(b.Values)-1]
}

const tmp = ppc64.REGTMP

// scratch carries values between the register files. In Go's frames, 16(R1) is
// the slot where a C callee saves its link register, and nothing lives there
// across a call: a frameless function may use its caller's. Signals and
// asynchronous preemption write only below R1.
var scratch = mem(ppc64.REGSP, 16)

// genForCPU emits v if upstream's code for it would not run on the CPU, or if
// upstream has none, and reports whether it did.
func genForCPU(e emitter, v *ssa.Value) bool {
	lacks := buildcfg.PPC.Lacks
	arg := func(i int) int16 { return v.Args[i].Reg() }
	switch op := v.Op; {
	case op == ssa.OpPPC64MTVSRD:
		e.op2(ppc64.AMOVD, regAddr(arg(0)), scratch)
		e.endGroup()
		e.op2(ppc64.AFMOVD, scratch, regAddr(v.Reg()))
	case op == ssa.OpPPC64MFVSRD:
		e.op2(ppc64.AFMOVD, regAddr(arg(0)), scratch)
		e.endGroup()
		e.op2(ppc64.AMOVD, scratch, regAddr(v.Reg()))
	case op == ssa.OpPPC64FRSQRTE:
		e.op2(ppc64.AFRSQRTE, regAddr(arg(0)), regAddr(v.Reg()))
	case op == ssa.OpPPC64FSEL:
		e.op3(ppc64.AFSEL, regAddr(arg(0)), arg(2), v.Reg()).AddRestSourceReg(arg(1))
	case op == ssa.OpPPC64RLDIMI:
		e.insertHighWord(arg(1), v.Reg())
	case op == ssa.OpPPC64SWAPW:
		e.swapWord(arg(0), v.Reg())
	case op == ssa.OpPPC64SWAPD:
		e.op3(ppc64.ASRD, imm(32), arg(0), tmp)
		e.swapWord(tmp, v.Reg())
		e.swapWord(arg(0), tmp)
		e.insertHighWord(tmp, v.Reg())
	case op == ssa.OpPPC64MOVDconst && v.Reg() == ppc64.REGZERO:
		// It is zero already.
	case op == ssa.OpPPC64ADDconst && countsDown(v):
		e.op3(ppc64.AADDCCC, imm(v.AuxInt), arg(0), v.Reg())
	case op == ssa.OpPPC64MULLWD:
		e.op3(ppc64.AMULLW, regAddr(arg(1)), arg(0), v.Reg())
	case op == ssa.OpPPC64LoweredAtomicExchangeByteInWord:
		e.exchangeByte(arg(0), arg(1), arg(2), v.Reg0())
	case op == ssa.OpPPC64LoweredAtomicAddconst32:
		e.atomicAdd(wordReservation, arg(0), v.AuxInt, v.Reg0())
	case op == ssa.OpPPC64LoweredAtomicAddconst64:
		e.atomicAdd(doublewordReservation, arg(0), v.AuxInt, v.Reg0())
	case op == ssa.OpPPC64LoweredAtomicCasFlags32:
		e.compareAndSwap(wordReservation, arg(0), arg(1), arg(2), v.AuxInt != 0)
	case op == ssa.OpPPC64LoweredAtomicCasFlags64:
		e.compareAndSwap(doublewordReservation, arg(0), arg(1), arg(2), v.AuxInt != 0)

	case op == ssa.OpPPC64SETBC || op == ssa.OpPPC64SETBCR:
		e.conditionBit(v.AuxInt, v.Reg())
		if op == ssa.OpPPC64SETBCR {
			e.op2(ppc64.AXOR, imm(1), regAddr(v.Reg()))
		}
	case op == ssa.OpPPC64ISELZ && lacks(buildcfg.PPCIsel):
		e.conditionMask(v.AuxInt)
		e.op3(ppc64.AAND, regAddr(tmp), arg(0), v.Reg())
	case op == ssa.OpPPC64ISEL && lacks(buildcfg.PPCIsel):
		e.selectByMask(v.AuxInt, arg(0), arg(1), v.Reg())

	case op == ssa.OpPPC64LoweredScalarZero || op == ssa.OpPPC64LoweredScalarZeroShort:
		e.block(v.AuxInt, func(as obj.As, off int64) {
			e.op2(as, regAddr(ppc64.REGZERO), mem(arg(0), off))
		}, arg(0))
	case op == ssa.OpPPC64LoweredScalarMove || op == ssa.OpPPC64LoweredScalarMoveShort:
		e.block(v.AuxInt, func(as obj.As, off int64) {
			e.op2(as, mem(arg(1), off), regAddr(tmp))
			e.op2(as, regAddr(tmp), mem(arg(0), off))
		}, arg(0), arg(1))
	default:
		return false
	}
	return true
}

func imm(c int64) obj.Addr { return obj.Addr{Type: obj.TYPE_CONST, Offset: c} }

func mem(base int16, off int64) obj.Addr {
	return obj.Addr{Type: obj.TYPE_MEM, Reg: base, Offset: off}
}

// An emitter writes instructions, with operands in the order of Go assembly.
type emitter struct{ *ssagen.State }

func (e emitter) op2(as obj.As, from, to obj.Addr) *obj.Prog {
	p := e.Prog(as)
	p.From, p.To = from, to
	return p
}

func (e emitter) op3(as obj.As, from obj.Addr, r, to int16) *obj.Prog {
	p := e.op2(as, from, regAddr(to))
	p.Reg = r
	return p
}

func (e emitter) branch(as obj.As, target *obj.Prog) *obj.Prog {
	p := e.op2(as, obj.Addr{}, obj.Addr{Type: obj.TYPE_BRANCH})
	p.To.SetTarget(target)
	return p
}

// here returns a branch target at the next instruction.
func (e emitter) here() *obj.Prog { return e.Prog(obj.ANOP) }

// endGroup keeps the next instruction out of the dispatch group of the last.
func (e emitter) endGroup() {
	for _, r := range buildcfg.PPC.EndGroup {
		e.op2(ppc64.AOR, imm(0), regAddr(ppc64.REG_R0+r))
	}
}

func (e emitter) insertHighWord(x, out int16) {
	e.op3(ppc64.ARLDIMI, imm(32), x, out).AddRestSourceConst(0)
}

// swapWord sets out, which is not x, to the bytes of x's low word in reverse.
func (e emitter) swapWord(x, out int16) {
	e.op3(ppc64.ARLWNM, imm(8), x, out).AddRestSourceArgs([]obj.Addr{imm(0), imm(31)})
	e.op3(ppc64.ARLWMI, imm(24), x, out).AddRestSourceArgs([]obj.Addr{imm(0), imm(7)})
	e.op3(ppc64.ARLWMI, imm(24), x, out).AddRestSourceArgs([]obj.Addr{imm(16), imm(23)})
}

// conditionBit sets out to bit 0 (LT), 1 (GT) or 2 (EQ) of CR0.
func (e emitter) conditionBit(bit int64, out int16) {
	e.op2(ppc64.AMOVW, regAddr(ppc64.REG_CR0), regAddr(out))
	e.op3(ppc64.ARLWNM, imm(bit+1), out, out).AddRestSourceArgs([]obj.Addr{imm(31), imm(31)})
}

// isel's conditions are a bit of CR0, plus this for its opposite.
const condNot = 4

// conditionMask sets tmp to all ones if cond holds, and to zero if not.
func (e emitter) conditionMask(cond int64) {
	e.conditionBit(cond&^condNot, tmp)
	if cond&condNot == 0 {
		e.op2(ppc64.ANEG, regAddr(tmp), regAddr(tmp))
	} else {
		e.op2(ppc64.AADD, imm(-1), regAddr(tmp))
	}
}

// selectByMask sets out to x if cond holds and to y if not, without a branch.
// The chosen value is whole in some register throughout, as the collector
// needs of a pointer.
func (e emitter) selectByMask(cond int64, x, y, out int16) {
	if x == y {
		if out != x {
			e.op2(ppc64.AMOVD, regAddr(x), regAddr(out))
		}
		return
	}
	if out == y {
		x, y, cond = y, x, cond^condNot
	}
	e.conditionMask(cond)
	e.op3(ppc64.AAND, regAddr(tmp), x, out)
	e.op3(ppc64.AANDN, regAddr(tmp), y, tmp)
	e.op2(ppc64.AOR, regAddr(tmp), regAddr(out))
}

// A reservation has the instructions for an atomic of one size.
type reservation struct{ load, store, compare obj.As }

var (
	wordReservation       = reservation{ppc64.ALWAR, ppc64.ASTWCCC, ppc64.ACMPW}
	doublewordReservation = reservation{ppc64.ALDAR, ppc64.ASTDCCC, ppc64.ACMP}
)

// atomicAdd has the barriers of upstream's LoweredAtomicAdd64.
func (e emitter) atomicAdd(r reservation, ptr int16, c int64, out int16) {
	e.Prog(ppc64.ALWSYNC)
	retry := e.op2(r.load, mem(ptr, 0), regAddr(out))
	e.op2(ppc64.AADD, imm(c), regAddr(out))
	e.op2(r.store, regAddr(out), mem(ptr, 0))
	e.branch(ppc64.ABNE, retry)
	e.Prog(ppc64.ALWSYNC)
}

// compareAndSwap has the barriers of upstream's LoweredAtomicCas64.
func (e emitter) compareAndSwap(r reservation, ptr, old, new int16, acquires bool) {
	e.Prog(ppc64.ALWSYNC)
	retry := e.op2(r.load, mem(ptr, 0), regAddr(tmp))
	e.op2(r.compare, regAddr(old), regAddr(tmp))
	differs := e.branch(ppc64.ABNE, nil)
	e.op2(r.store, regAddr(new), mem(ptr, 0))
	e.branch(ppc64.ABNE, retry)
	differs.To.SetTarget(e.here())
	if acquires {
		e.Prog(ppc64.ALWSYNC)
	}
}

// exchangeByte has the barriers of upstream's LoweredAtomicExchange8.
func (e emitter) exchangeByte(word, shift, val, out int16) {
	e.Prog(ppc64.ALWSYNC)
	retry := e.op2(ppc64.ALWAR, mem(word, 0), regAddr(out))
	e.op3(ppc64.ASRW, regAddr(shift), out, tmp)
	e.op2(ppc64.AXOR, regAddr(val), regAddr(tmp))
	e.op2(ppc64.AMOVBZ, regAddr(tmp), regAddr(tmp))
	e.op2(ppc64.ASLW, regAddr(shift), regAddr(tmp))
	e.op2(ppc64.AXOR, regAddr(out), regAddr(tmp))
	e.op2(ppc64.ASTWCCC, regAddr(tmp), mem(word, 0))
	e.branch(ppc64.ABNE, retry)
	e.Prog(ppc64.AISYNC)
	e.op2(ppc64.ASRW, regAddr(shift), regAddr(out))
	e.op2(ppc64.AMOVBZ, regAddr(out), regAddr(out))
}

// block has access emit the moves that cover size bytes at the bases, in
// ascending order and in whole doublewords as far as they go. A large block
// takes a loop, which changes the bases.
func (e emitter) block(size int64, access func(as obj.As, off int64), bases ...int16) {
	var off int64
	if limit := int64(ssa.PPC64MaxUnrolled / len(bases)); size > limit {
		// Starting a doubleword early lets the last access of each turn update its base.
		for _, base := range bases {
			e.op2(ppc64.AADD, imm(-8), regAddr(base))
		}
		turn := limit / 2
		e.op2(ppc64.AMOVD, imm(size/turn), regAddr(tmp))
		e.op2(ppc64.AMOVD, regAddr(tmp), regAddr(ppc64.REG_CTR))
		top := e.here()
		for off = 8; off < turn; off += 8 {
			access(ppc64.AMOVD, off)
		}
		access(ppc64.AMOVDU, turn)
		loop := e.branch(ppc64.ABC, top)
		loop.From, loop.Reg = imm(ppc64.BO_BCTR), ppc64.REG_CR0LT
		off, size = 8, 8+size%turn
	}
	for i, as := range [...]obj.As{ppc64.AMOVD, ppc64.AMOVWZ, ppc64.AMOVHZ, ppc64.AMOVBZ} {
		for width := int64(8) >> i; size-off >= width; off += width {
			access(as, off)
		}
	}
}
