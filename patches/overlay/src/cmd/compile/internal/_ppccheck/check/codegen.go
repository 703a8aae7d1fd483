// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// Each op goes through the real code generator and assembler, and runs under QEMU.
// It must compute its meaning, and write nothing that it does not declare.

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/objw"
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/ssagen"
	"cmd/internal/obj"
	"cmd/internal/obj/ppc64"
	"cmd/internal/objabi"
	"cmp"
	"encoding/binary"
	"fmt"
	"internal/buildcfg"
	"maps"
	"math"
	"regexp"
	"slices"
)

// An experiment is one piece of code, and a judge of the state that it leaves.
type experiment struct {
	name  string
	judge func(before, after *state) string
}

// A bench gathers the experiments for one target.
type bench struct {
	machine
	target      *target
	experiments []experiment
}

// assemble places the code that emit generates, as a function.
func (b *bench) assemble(emit func(s *ssagen.State)) uint64 {
	ctxt, sym := base.Ctxt, &obj.LSym{Name: "op"}
	pp := &objw.Progs{}
	pp.Next = pp.NewProg()
	sym.NewFuncInfo().Text = pp.Prog(obj.ATEXT)
	sym.Func().Text.From.Sym, sym.Func().Text.To.Type = sym, obj.TYPE_TEXTSIZE
	s := ssagen.CheckNewState(pp)
	emit(s)
	ret(s).Link = nil
	for p := sym.Func().Text; p != nil; p = p.Link {
		ctxt.Arch.Progedit(ctxt, p, pp.NewProg)
	}
	ctxt.Arch.Assemble(ctxt, sym, pp.NewProg)

	for _, r := range sym.R {
		// Only a constant has an address, and its name tells its bytes.
		var size int
		var x uint64
		if _, err := fmt.Sscanf(r.Sym.Name[2:], "%d.%x", &size, &x); err != nil || r.Type != objabi.R_ADDRPOWER && r.Type != objabi.R_ADDRPOWER_DS {
			panic(fmt.Sprintf("cannot apply %v to %s", r.Type, r.Sym.Name))
		}
		addr := b.place(binary.BigEndian.AppendUint64(nil, x<<(64-size)))
		binary.BigEndian.PutUint16(sym.P[r.Off+2:], uint16((addr+0x8000)>>16))
		binary.BigEndian.PutUint16(sym.P[r.Off+6:], uint16(addr))
	}
	return b.place(sym.P)
}

func ret(s *ssagen.State) *obj.Prog {
	p := s.Prog(obj.AJMP)
	p.To = obj.Addr{Type: obj.TYPE_REG, Reg: ppc64.REG_LR}
	return p
}

func (s *source) state() *state {
	st := &state{CR: uint64(s.Uint32()), XER: carryBit * s.Uint64N(2)}
	for r := range st.GPR {
		st.GPR[r], st.FPR[r] = s.Uint64(), s.Uint64()
	}
	st.GPR[0] = 0
	for i := 0; i < len(st.Memory); i += 8 {
		binary.BigEndian.PutUint64(st.Memory[i:], s.Uint64())
	}
	return st
}

// The flags of the compiler are in CR0.
const flagsShift = 28

func (s *state) flags() uint64     { return s.CR >> flagsShift & 15 }
func (s *state) setFlags(x uint64) { s.CR = s.CR&^(15<<flagsShift) | x<<flagsShift }

// at returns where a register is in s.
func (s *state) at(r *ssa.Register) *uint64 {
	switch n := r.ObjNum(); {
	case ppc64.REG_R0 <= n && n <= ppc64.REG_R31:
		return &s.GPR[n-ppc64.REG_R0]
	case ppc64.REG_F0 <= n && n <= ppc64.REG_F31:
		return &s.FPR[n-ppc64.REG_F0]
	}
	return &s.XER
}

// allocate draws one of the allowed registers that is not taken. It prefers the
// first few, so that operands and results often share one.
func (s *source) allocate(allowed, taken []*ssa.Register) *ssa.Register {
	allowed = slices.DeleteFunc(slices.Clone(allowed), func(r *ssa.Register) bool {
		return r.String() == "SP" || r.String() == "SB" || slices.Contains(taken, r)
	})
	return pick(s, allowed[:min(len(allowed), pick(s, 2, 3, 32))]...)
}

// addOp adds an experiment on an op, unless the operands that it draws have no defined result.
func (b *bench) addOp(s *source, m *meaning) {
	p := newProgram(s, b.target, true)
	st, memoryAt := s.state(), b.nextMemory()
	v := p.add(m, p.resultType(m))
	v.Aux = nil
	homes := make([]ssa.Location, 16)
	var used []*ssa.Register
	c := call{&evaluator{program: p}, v, make([]value, len(m.args))}
	for i, k := range m.args {
		v.AddArg(p.input(k, p.typeOf(k)))
		x := &c.args[i]
		switch x.bits = s.operand(k); k {
		case memory:
			x.mem = &store{addr: memoryAt, data: slices.Clone(st.Memory[:])}
			continue
		case flags:
			st.setFlags(x.bits)
			continue
		case address:
			x.bits = memoryAt + uint64(i*region+8*s.IntN(4)+pick(s, 0, 0, s.IntN(8)))
			if m.aux == offsets {
				x.bits -= c.aux()
			}
		}
		// An address has a register to itself.
		var taken []*ssa.Register
		if m.args[0] == address {
			taken = used
		}
		r := s.allocate(m.Inputs[i], taken)
		if slices.Contains(used, r) {
			x.bits = *st.at(r)
		}
		homes[v.Args[i].ID], used, *st.at(r) = r, append(used, r), x.bits
		if k == carry {
			st.XER *= carryBit
		}
	}
	switch {
	case indexed.MatchString(m.name):
		c.args[0].bits -= c.u(1)
		*st.at(used[0]) = c.u(0)
	case m.name == "LoweredAtomicExchangeByteInWord":
		c.args[1].bits &= 24
		*st.at(used[1]) = c.u(1)
	case swaps.MatchString(m.name) && s.oneIn(2):
		c.args[1].bits = c.load(c.u(0), pick[int64](s, 4, 8))
		*st.at(used[1]) = c.u(1)
	}

	var outputs ssa.LocPair
	for i := range len(m.Outputs) {
		switch {
		case m.ResultInArg0 && i == 0:
			outputs[i] = used[0]
		case m.ResultNotInArgs:
			outputs[i] = s.allocate(m.Outputs[i], used)
		default:
			outputs[i] = s.allocate(m.Outputs[i], nil)
		}
	}
	if homes[v.ID] = outputs[0]; v.Type.IsTuple() {
		homes[v.ID] = outputs
	}
	p.f.RegAlloc = homes

	want := m.eval(c)
	if c.undefined {
		return
	}
	name := v.LongString() + ", with the operands"
	madeNaN := c.madeNaN
	st.CTR = b.assemble(func(s *ssagen.State) { b.target.arch.SSAGenValue(s, v) })
	b.states = append(b.states, *st)
	b.experiments = append(b.experiments, experiment{m.name, func(before, after *state) string {
		problem := cmp.Or(wrongResult(m, outputs, want, madeNaN, memoryAt, after), undeclaredWrite(m, outputs, before, after))
		if problem == "" {
			return ""
		}
		for _, operand := range c.args {
			name += fmt.Sprintf(" %#x", operand.bits)
		}
		return problem + ": " + name
	}})
}

var (
	indexed = regexp.MustCompile(`idx$`)
	swaps   = regexp.MustCompile(`^LoweredAtomicCas`)
)

func wrongResult(m *meaning, outputs ssa.LocPair, want value, madeNaN bool, memoryAt uint64, after *state) string {
	for i, k := range m.results {
		wanted, got := word([...]uint64{want.bits, want.second}[i]), value{}
		switch k {
		case memory:
			for at, b := range after.Memory {
				if b != want.mem.byteAt(memoryAt+uint64(at)) {
					return fmt.Sprintf("byte %d of memory is wrong", at)
				}
			}
			continue
		case flags:
			got.bits = after.flags()
		case carry:
			got.bits = after.XER / carryBit & 1
		default:
			got.bits = *after.at(outputs[i].(*ssa.Register))
		}
		estimated := m.Op == ssa.OpPPC64FRSQRTE && math.Abs(wanted.float()/got.float()-1) <= 1.001*estimateError
		if !wanted.sameAs(got, k, madeNaN) && !estimated {
			return fmt.Sprintf("result %d is %#x, and its meaning gives %#x", i, got.bits, wanted.bits)
		}
	}
	return ""
}

func undeclaredWrite(m *meaning, outputs ssa.LocPair, before, after *state) string {
	for _, r := range m.Clobbers {
		*after.at(r) = *before.at(r)
	}
	for _, r := range outputs {
		if r, ok := r.(*ssa.Register); ok {
			*after.at(r) = *before.at(r)
		}
	}
	// Any op may use R31, and the scratch slot at 16(R1).
	after.GPR[31], after.Frame[2] = before.GPR[31], before.Frame[2]
	switch {
	case after.flags() != before.flags() && !m.ClobbersFlags && !slices.Contains(m.results, flags):
		return "it changes the flags, and does not say so"
	case (after.XER^before.XER)&carryBit != 0:
		return "it changes the carry, and does not say so"
	case after.CTR != before.CTR && !m.UnsafePoint:
		return "it uses the count register, which preemption does not keep"
	case after.GPR != before.GPR || after.FPR != before.FPR:
		return "it changes a register that it does not declare"
	case after.Frame != before.Frame || after.Memory != before.Memory && !slices.Contains(m.results, memory):
		return "it changes memory"
	}
	return ""
}

// addBranch adds an experiment on a kind of block, which is followed by its first successor, its second, or neither.
func (b *bench) addBranch(s *source, kind ssa.BlockKind, next int) {
	p := newProgram(s, b.target, true)
	p.body.Kind, p.body.Likely = kind, pick(s, ssa.BranchLikely, ssa.BranchUnlikely)
	order := [][]*ssa.Block{{p.exit, p.body}, {p.body, p.exit}, {p.f.Entry, p.exit, p.body}}[next]
	st := s.state()
	st.setFlags(pick[uint64](s, less, greater, equal, unordered))
	st.CTR = b.assemble(func(s *ssagen.State) {
		b.target.arch.SSAGenBlock(s, p.body, order[0])
		for _, block := range order {
			arrived := s.Prog(ppc64.AMOVD)
			arrived.From.SetConst(int64(truth(block == p.exit)))
			arrived.To = obj.Addr{Type: obj.TYPE_REG, Reg: ppc64.REG_R3}
			ret(s)
			for _, branch := range s.Branches {
				if branch.B == block {
					branch.P.To.SetTarget(arrived)
				}
			}
		}
	})
	b.states = append(b.states, *st)
	b.experiments = append(b.experiments, experiment{kind.String(), func(before, after *state) string {
		if after.GPR[3] != truth(takesFirst(kind, before.flags())) || after.CR != before.CR {
			return fmt.Sprintf("it goes wrong with the flags %04b", before.flags())
		}
		return ""
	}})
}

// withoutCode matches what a code generator or the assembler says of an op that is not for the target.
var withoutCode = regexp.MustCompile(`genValue not implemented|make it to codegen|` + buildcfg.PPCIllegal)

// checkCodegen tries each op n times on t. It notes in ran the ops that have code, and returns the problems.
func checkCodegen(seed uint64, n int, t *target, ran map[string]bool) ([]string, error) {
	b := &bench{target: t}
	problems := map[string]string{}
	for _, op := range slices.Sorted(maps.Keys(meanings)) {
		m := meanings[op]
		if m.Generic || excuse(notRun, m.name) != "" {
			continue
		}
		s := newSource(seed, uint64(op))
		first := len(b.states)
		for len(b.states) < first+n && problems[m.name] == "" {
			problems[m.name] = catching(func() string { b.addOp(s, m); return "" })
		}
		if withoutCode.MatchString(problems[m.name]) {
			t.noCode[op], problems[m.name] = true, ""
		}
	}
	s := newSource(seed, 0)
	for _, c := range conditions {
		for i := range 48 {
			b.addBranch(s, c.block, i%3)
		}
	}

	after, err := b.run(t.model)
	if err != nil {
		return nil, err
	}
	for i, e := range b.experiments {
		ran[e.name], problems[e.name] = true, cmp.Or(problems[e.name], e.judge(&b.states[i], &after[i]))
	}
	var list []string
	for _, name := range slices.Sorted(maps.Keys(problems)) {
		if problems[name] != "" {
			list = append(list, fmt.Sprintf("%s on %s: %s", name, t.name, problems[name]))
		}
	}
	return list, nil
}
