// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/compile/internal/ssa"
	"log"
	"math"
	"strings"
)

// A meaning says what an op takes and yields, and what it computes.
type meaning struct {
	*ssa.CheckOp
	name          string
	args, results []kind
	aux           *domain
	sym           func(p *program) ssa.Aux // draws an Aux, if the op has one
	eval          func(c call) value
}

var (
	declared = ssa.CheckOps()
	meanings = map[ssa.Op]*meaning{}
)

// named returns the meaning of the op that the rules call name, or nil.
func named(name string) *meaning {
	if op := declared[name]; op != nil {
		return meanings[op.Op]
	}
	return nil
}

// A call is one evaluation of an op.
type call struct {
	*evaluator
	v    *ssa.Value
	args []value
}

func (c call) u(i int) uint64  { return c.args[i].bits }
func (c call) f(i int) float64 { return c.args[i].float() }
func (c call) aux() uint64     { return uint64(c.v.AuxInt) }

// require notes that the op has no defined result unless ok.
func (c call) require(ok bool) { c.undefined = c.undefined || !ok }

// def gives each of the named ops a meaning. A signature such as "rr>rc" lists
// the kinds of the operands, then of the results.
func def(names, signature string, aux *domain, eval func(c call) value) defined {
	args, results, _ := strings.Cut(signature, ">")
	var list defined
	for _, name := range strings.Fields(names) {
		op := declared[strings.TrimSuffix(name, "?")]
		if op == nil && strings.HasSuffix(name, "?") {
			continue // not every release has it
		} else if op == nil {
			log.Fatalf("there is no op %s", name)
		}
		meanings[op.Op] = &meaning{op, op.Op.String(), []kind(args), []kind(results), aux, nil, eval}
		list = append(list, meanings[op.Op])
	}
	return list
}

type defined []*meaning

func (list defined) with(sym func(p *program) ssa.Aux) {
	for _, m := range list {
		m.sym = sym
	}
}

// integer defines ops on one or two words. With one operand, y is the AuxInt.
func integer(names, signature string, aux *domain, f func(x, y uint64) uint64) {
	def(names, signature, aux, func(c call) value {
		if len(c.args) == 1 {
			return word(f(c.u(0), c.aux()))
		}
		return word(f(c.u(0), c.u(1)))
	})
}

// arithmetic defines floating-point ops whose NaNs have no set sign or payload.
// It rounds a result of kind single.
func arithmetic(names, signature string, f func(c call) float64) {
	def(names, signature, none, func(c call) value {
		x := f(c)
		if kind(signature[len(signature)-1]) == single {
			x = float64(float32(x))
		}
		c.madeNaN = c.madeNaN || math.IsNaN(x)
		return float(x)
	})
}

// effect defines ops that the checker does not look into. They have the same
// meaning as each other, and as no other op.
func effect(names, signature string, aux *domain) defined {
	return def(names, signature, aux, func(c call) value {
		event := []any{names, c.aux()}
		result := value{bits: uint64(len(names))}
		for _, a := range c.args {
			event, result.mem = append(event, a.bits), a.mem
		}
		result.mem = result.mem.with(event...)
		return result
	})
}

// divide defines division, or the remainder, as Go has them.
func divide(names, signature string, size int64, isSigned, remainder bool) {
	def(names, signature, none, func(c call) value {
		x, y := zeroExtend(c.u(0), size), zeroExtend(c.u(1), size)
		if c.require(y != 0); y == 0 {
			return value{}
		}
		quotient := x / y
		if isSigned {
			quotient = uint64(signExtend(x, size) / signExtend(y, size))
		}
		if remainder {
			return word(x - quotient*y)
		}
		return word(quotient)
	})
}
