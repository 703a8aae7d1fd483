// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/types"
	"cmd/internal/src"
	"fmt"
	"internal/buildcfg"
	"maps"
	"slices"
	"strings"
)

// A program is a small function in SSA form. Its body computes values from
// inputs and ends in a branch. Some of the values are observed afterwards.
type program struct {
	*source
	target *target
	late   bool        // its ops are as late lowering may find them
	scalar *types.Type // what the kind scalar stands for

	f          *ssa.Func
	body, exit *ssa.Block
	unknowns   map[ssa.ID]unknown
	observer   *ssa.Value // its operands are the results
	observed   []kind     // of each of the results

	fired, rewrites int // the last rule to apply, and how many have
}

// An unknown describes an input.
type unknown struct {
	kind      kind
	alignment int64
}

var cache ssa.Cache

// secretPackage is one in which no multiply may take a time that varies.
const secretPackage = "golang.org/x/crypto/check"

var variableTime = []ssa.Op{ssa.OpPPC64MULLD, ssa.OpPPC64MULLDconst, ssa.OpPPC64MULLWconst, ssa.OpPPC64MULHD, ssa.OpPPC64MULHDU, ssa.OpPPC64MULHDUCC}

func newProgram(s *source, t *target, late bool) *program {
	t.activate()
	cache.Reset()
	base.Ctxt.Pkgpath = pick(s, "check", secretPackage)
	f := ssa.CheckNewFunc(t.config, frontend{}, &cache)
	p := &program{source: s, target: t, late: late, f: f, unknowns: map[ssa.ID]unknown{}}
	ssa.CheckFire = p.fire
	f.Entry, p.body, p.exit = f.NewBlock(ssa.BlockPlain), f.NewBlock(ssa.BlockFirst), f.NewBlock(ssa.BlockRet)
	f.Entry.AddEdgeTo(p.body)
	p.body.AddEdgeTo(p.exit)
	p.body.AddEdgeTo(p.body) // some helpers act only in a loop
	p.observer = p.exit.NewValue0(src.NoXPos, ssa.OpMakeResult, types.TypeVoid)
	p.exit.SetControl(p.observer)
	p.scalar = p.typeOf(pick[kind](s, '1', '2', '4', '8', '1', '2', '4', '8', boolean, address, single, double))
	return p
}

// fire notes that a rule applies. The compiler finds a cycle of rules, but not rules that add values for ever.
func (p *program) fire(rule int) bool {
	if p.fired, p.rewrites = rule, p.rewrites+1; p.rewrites > 500 {
		panic("rewriting does not end")
	}
	return true
}

func (p *program) typeOf(k kind) *types.Type {
	if k == scalar {
		return p.scalar
	}
	return pick(p.source, typesOf[k]...)
}

// input adds a value that nothing is known of but its kind.
func (p *program) input(k kind, t *types.Type) *ssa.Value {
	if k == memory {
		return p.f.Entry.NewValue0(src.NoXPos, ssa.OpInitMem, t)
	}
	v := p.f.Entry.NewValue0(src.NoXPos, ssa.OpArgIntReg, t)
	p.unknowns[v.ID] = unknown{k, 1}
	if t.IsPtr() {
		p.unknowns[v.ID] = unknown{k, t.Elem().Alignment()}
	}
	return v
}

// add adds an op, with an AuxInt and an Aux that it may have.
func (p *program) add(m *meaning, t *types.Type, args ...*ssa.Value) *ssa.Value {
	v := p.body.NewValue0I(src.NoXPos, m.Op, t, m.aux.in(p.late).pick(p.source))
	v.AddArgs(args...)
	if m.sym != nil {
		v.Aux = m.sym(p)
	}
	if m.Op == ssa.OpArg {
		p.unknowns[v.ID] = unknown{register, 1}
	}
	return v
}

// resultType draws a type for an op with this meaning.
func (p *program) resultType(m *meaning) *types.Type {
	if len(m.results) == 2 {
		return types.NewTuple(p.typeOf(m.results[0]), p.typeOf(m.results[1]))
	}
	return p.typeOf(m.results[0])
}

// half selects from a tuple.
func (p *program) half(v *ssa.Value, i int) *ssa.Value {
	return p.body.NewValue1(src.NoXPos, [...]ssa.Op{ssa.OpSelect0, ssa.OpSelect1}[i], v.Type.FieldType(i), v)
}

// observe makes v a result. Before late lowering all of a register counts, as a
// rule may have come to rely on any of it. After that, only what its users read.
func (p *program) observe(v *ssa.Value) {
	if v.Type.IsTuple() {
		p.observe(p.half(v, 0))
		p.observe(p.half(v, 1))
		return
	}
	k := resultKind(v)
	if k == register && p.late {
		k = pick(p.source, kindOf(v.Type), kindOf(v.Type), kindOf(p.typeOf(register)))
	}
	p.observer.AddArg(v)
	p.observed = append(p.observed, k)
}

// finish tells the compiler how much of each result is observed.
func (p *program) finish() {
	var list []*types.Type
	for _, k := range p.observed {
		if k.isInteger() {
			k = kind('0' + k.size())
		}
		list = append(list, typesOf[k][0])
	}
	p.observer.Type = types.NewResults(list)
}

func (p *program) drawInputs() map[ssa.ID]uint64 {
	inputs := map[ssa.ID]uint64{}
	known := p.known
	for _, id := range slices.Sorted(maps.Keys(p.unknowns)) {
		inputs[id] = p.operand(p.unknowns[id].kind) & uint64(-p.unknowns[id].alignment)
		p.known = append(p.known, inputs[id])
	}
	p.known = known
	return inputs
}

// live returns the values that the results and the branch depend on.
func (p *program) live() (list []*ssa.Value) {
	var visit func(args []*ssa.Value)
	visit = func(args []*ssa.Value) {
		for _, v := range args {
			if !slices.Contains(list, v) {
				visit(v.Args)
				list = append(list, v)
			}
		}
	}
	visit(p.observer.Args)
	visit(p.body.ControlValues())
	return list
}

func (p *program) String() string {
	var b strings.Builder
	for _, v := range append(p.live(), p.observer) {
		fmt.Fprintf(&b, "\t\t%s\n", v.LongString())
	}
	return b.String() + "\t\t" + p.body.LongString()
}

// explain tells of a problem with what p was rewritten to.
func (p *program) explain(problem, after string) string {
	return fmt.Sprintf("\ton %s in package %s, %s\n\tbefore:\n%v\n\tafter:\n%s", p.target.name, base.Ctxt.Pkgpath, problem, p, after)
}

// A trial holds inputs, and what the program made of them before it was rewritten.
type trial struct {
	inputs      map[ssa.ID]uint64
	want, fused outcome
}

// trials draws up to n trials whose outcome is defined.
func (p *program) trials(n int) (list []trial) {
	for range n {
		t := trial{inputs: p.drawInputs()}
		if t.want = p.run(t.inputs, false, false); !t.want.undefined {
			if t.fused = t.want; slices.ContainsFunc(p.observed, kind.isFloat) {
				t.fused = p.run(t.inputs, false, true)
			}
			list = append(list, t)
		}
	}
	return list
}

// verify returns what is wrong with the rewritten program, or "".
func (p *program) verify(trials []trial, spills bool) string {
	for _, v := range p.live() {
		if !meaningOf(v).aux.in(p.late).has(v.AuxInt) {
			return fmt.Sprintf("%v cannot have the AuxInt %#x", v.Op, v.AuxInt)
		}
	}
	for _, t := range trials {
		got := p.run(t.inputs, spills, false)
		if problem := p.differences(t.want, got); problem != "" && p.differences(t.fused, got) != "" {
			return fmt.Sprintf("%s, for the inputs %#x", problem, t.inputs)
		}
	}
	return ""
}

// lower runs the passes of lowering, and returns what is wrong with the result, or "".
func (p *program) lower(trials []trial) string {
	ssa.CheckRunPasses(p.f, "lower", "pair")
	p.late = true
	for _, v := range p.live() {
		if !p.target.generates(v.Op) {
			return fmt.Sprintf("%v is left, for which there is no code", v.Op)
		}
		if base.Ctxt.Pkgpath == secretPackage && p.target.cpu.Lacks(buildcfg.PPCFixedMul) && slices.Contains(variableTime, v.Op) {
			return fmt.Sprintf("%v is left, whose time depends on its operands", v.Op)
		}
	}
	return p.verify(trials, true)
}

// catching turns a crash of the compiler into a problem.
func catching(f func() string) (problem string) {
	defer func() {
		if r := recover(); r != nil {
			problem = fmt.Sprint("panic: ", r)
		}
	}()
	return f()
}
