// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// This file opens the back end to cmd/compile/internal/_ppccheck. The compiler uses none of it.

import (
	"fmt"
	"slices"
	"strings"
)

// The checker compiles the rules with conditions that use these.
var (
	CheckFire   func(rule int) bool // called when a rule applies; returns true
	CheckMutant int                 // the mutant that stands in for its rule, or 0
)

// A CheckOp is what an op declares.
type CheckOp struct {
	Op                                  Op
	Generic, Commutative, ClobbersFlags bool
	ResultInArg0, ResultNotInArgs       bool
	Rematerializeable, UnsafePoint      bool
	Inputs, Outputs                     map[int][]*Register
	Clobbers                            []*Register
}

// CheckOps returns the generic ops and those of PPC64, by their names in the rules.
func CheckOps() map[string]*CheckOp {
	// Releases differ in what a mask is, but not in how it prints.
	registers := func(mask regMask) (list []*Register) {
		names := strings.Fields(mask.String())
		for i := range registersPPC64 {
			if slices.Contains(names, fmt.Sprint("r", i)) {
				list = append(list, &registersPPC64[i])
			}
		}
		return list
	}
	ops := map[string]*CheckOp{}
	for i, info := range opcodeTable {
		if op := Op(i); info.generic || OpPPC64ADD <= op && op < OpRISCV64ADD {
			c := &CheckOp{op, info.generic, info.commutative, info.clobberFlags, info.resultInArg0, info.resultNotInArgs,
				info.rematerializeable, info.unsafePoint, map[int][]*Register{}, map[int][]*Register{}, registers(info.reg.clobbers)}
			for _, in := range info.reg.inputs {
				c.Inputs[in.idx] = registers(in.regs)
			}
			for _, out := range info.reg.outputs {
				c.Outputs[out.idx] = registers(out.regs)
			}
			ops[info.name] = c
		}
	}
	return ops
}

// CheckNewFunc returns a function that is ready for rewriting.
func CheckNewFunc(c *Config, fe Frontend, cache *Cache) *Func {
	f := c.NewFunc(fe, cache)
	f.pass, f.cachedLineStarts = &pass{}, newXposmap(nil)
	return f
}

// CheckRewriters returns what applies one rule of lowering, or of late lowering.
func CheckRewriters(c *Config, late bool) (func(*Value) bool, func(*Block) bool) {
	if late {
		return c.lateLowerValue, c.lateLowerBlock
	}
	return c.lowerValue, c.lowerBlock
}

// CheckRunPasses runs the passes from first up to, but not including, end.
func CheckRunPasses(f *Func, first, end string) {
	index := func(name string) int {
		return slices.IndexFunc(passes[:], func(p pass) bool { return p.name == name })
	}
	for _, p := range passes[index(first):index(end)] {
		p.fn(f)
	}
}

// CheckSpan returns the bounds that the rules may assume of v.
func CheckSpan(v *Value) (low, high int64) {
	s := spanOf(v)
	return s.min, s.max
}
