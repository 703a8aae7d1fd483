// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/types"
	"fmt"
	"math"
	"slices"
	"strings"
)

// An evaluator runs a program once. It is as hostile as the invariant on narrow
// values allows: see ppc64Widen.
type evaluator struct {
	*program
	inputs map[ssa.ID]uint64
	spills bool // any use may see its operand restored from the stack
	fuse   bool // add a product without rounding it, as Go allows
	done   map[ssa.ID]value

	outcome
}

// An outcome is all that can be seen of a run.
type outcome struct {
	results   []value
	next      *ssa.Block
	touched   []span
	undefined bool // the inputs break a promise that the program makes
	madeNaN   bool
	trapped   bool
}

func (p *program) run(inputs map[ssa.ID]uint64, spills, fuse bool) outcome {
	e := &evaluator{program: p, inputs: inputs, spills: spills, fuse: fuse, done: map[ssa.ID]value{}}
	for _, v := range p.observer.Args {
		e.results = append(e.results, e.use(v))
	}
	var control uint64
	for _, v := range p.body.ControlValues() {
		control = e.use(v).bits
	}
	e.next = p.body.Succs[1-truth(takesFirst(p.body.Kind, control))].Block()
	return e.outcome
}

func meaningOf(v *ssa.Value) *meaning {
	m := meanings[v.Op]
	if m == nil {
		panic(fmt.Sprintf("%v has no meaning", v.Op))
	}
	return m
}

// resultKind returns the kind of v, or of the first half of a tuple.
func resultKind(v *ssa.Value) kind {
	switch k := meaningOf(v).results[0]; {
	case k == scalar:
		return kindOf(v.Type)
	case k != tuple:
		return k
	case v.Op == ssa.OpSelect1:
		return meaningOf(v.Args[0]).results[1]
	}
	return resultKind(v.Args[0])
}

func (e *evaluator) junkAbove(x uint64, size int64) uint64 {
	junk := pick(e.source, 0, math.MaxUint64, e.Uint64(), e.Uint64())
	return junk ^ zeroExtend(junk^x, size)
}

// use returns v as one of its users sees it.
func (e *evaluator) use(v *ssa.Value) value {
	x := e.eval(v)
	if v.Op == ssa.OpArgIntReg {
		x.bits = e.junkAbove(x.bits, e.unknowns[v.ID].kind.size())
	} else if meaningOf(v).Generic {
		x.bits = e.junkAbove(x.bits, resultKind(v).size())
	}
	if e.spills && !meaningOf(v).Rematerializeable && e.oneIn(2) {
		x.bits = restore(x.bits, pick(e.source, e.slotTypes(v)...))
	}
	return x
}

// slotTypes returns the types of the stack slots that v may be restored from:
// its own, and on an edge that of a phi which takes it.
func (e *evaluator) slotTypes(v *ssa.Value) []*types.Type {
	list := []*types.Type{v.Type}
	for _, phi := range e.body.Values {
		if phi.Op == ssa.OpPhi && slices.Contains(phi.Args, v) {
			list = append(list, phi.Type)
		}
	}
	return list
}

func (e *evaluator) eval(v *ssa.Value) value {
	x, ok := e.done[v.ID]
	if ok {
		return x
	}
	m := meaningOf(v)
	c := call{e, v, make([]value, len(v.Args))}
	for i, a := range v.Args {
		c.args[i] = e.use(a)
	}
	x = m.eval(c)
	if k := m.results[0]; k == lowWord || k == fpWord {
		x.bits = e.junkAbove(x.bits, 4)
	}
	e.done[v.ID] = x
	return x
}

// sum returns the first operand plus sign times the second.
func (c call) sum(sign float64) float64 {
	for i, a := range c.v.Args {
		if c.fuse && (a.Op == ssa.OpPPC64FMUL || a.Op == ssa.OpPPC64FMULS) && (i == 0 || sign > 0) {
			return fma(resultKind(a), c.use(a.Args[0]).float(), c.use(a.Args[1]).float(), sign*c.f(1-i))
		}
	}
	return c.f(0) + sign*c.f(1)
}

// sameAs reports whether got will do for want, a value of kind k.
func (want value) sameAs(got value, k kind, madeNaN bool) bool {
	switch {
	case k == memory:
		return want.mem.same(got.mem)
	case madeNaN && k.isFloat() && math.IsNaN(want.float()):
		return math.IsNaN(got.float())
	}
	return zeroExtend(want.bits^got.bits, k.size()) == 0
}

// differences returns how got falls short of want, or "".
func (p *program) differences(want, got outcome) string {
	switch {
	case got.undefined:
		return "the result is undefined"
	case got.next != want.next:
		return "it takes the other branch"
	case got.trapped && !want.trapped && p.target.cpu != nil:
		return "it gains a floating-point or VSX access off a word boundary"
	case slices.ContainsFunc(got.touched, func(s span) bool { return !s.within(want.touched) }):
		return "it touches other memory"
	}
	var list []string
	for i, k := range p.observed {
		if !want.results[i].sameAs(got.results[i], k, want.madeNaN) {
			list = append(list, fmt.Sprintf("result %d (kind %c) is %#x, not %#x", i, k, got.results[i].bits, want.results[i].bits))
		}
	}
	return strings.Join(list, "; ")
}
