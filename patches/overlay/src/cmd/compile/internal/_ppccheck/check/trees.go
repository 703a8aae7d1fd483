// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// Rules that are right one by one must be so together, and with the pass that
// keeps upper bits across spills. So random expressions go through all of lowering.

import (
	"cmd/compile/internal/ssa"
	"cmp"
	"maps"
	"regexp"
	"slices"
)

// selective matches the generic ops that lowering takes only in certain places, or only on some targets.
var selective = regexp.MustCompile(`^(Bswap|RotateLeft(8|16)|M(in|ax)\d+F)`)

func lowersAnywhere(m *meaning) bool { return m.Generic && !selective.MatchString(m.name) }

// notInTrees matches the ops that have effects, that may be fused, or that are leaves.
var notInTrees = regexp.MustCompile(`^(Get|Atomic|WB|Mul\d+F|Arg|Copy$)`)

// favoured matches those that the rules combine most.
var favoured = regexp.MustCompile(`^(Mul64|Hmul64|Trunc\d|(Sign|Zero)Ext|And\d|Const\d+$|Load|Phi|CondSelect|RotateLeft|[LR]sh\d+U?x64)`)

// A forest grows expressions of generic ops.
type forest struct {
	*program
	producers map[kind][]*meaning
	grown     map[kind][]*ssa.Value
}

func producers() map[kind][]*meaning {
	byKind := map[kind][]*meaning{}
	for _, op := range slices.Sorted(maps.Keys(meanings)) {
		m := meanings[op]
		if !lowersAnywhere(m) || notInTrees.MatchString(m.name) || m.results[0] == address {
			continue
		}
		for _, k := range m.results {
			for _, k := range cmp.Or(map[kind]string{scalar: "1248b"}[k], string(k)) {
				byKind[kind(k)] = append(byKind[kind(k)], slices.Repeat([]*meaning{m}, 1+7*int(truth(favoured.MatchString(m.name))))...)
			}
		}
	}
	return byKind
}

func (f *forest) grow(k kind, depth int) *ssa.Value {
	if len(f.grown[k]) > 0 && f.oneIn(6) {
		return pick(f.source, f.grown[k]...)
	}
	v := f.sprout(k, depth)
	f.grown[k] = append(f.grown[k], v)
	return v
}

func (f *forest) sprout(k kind, depth int) *ssa.Value {
	if k == memory || k == address || depth == 0 {
		if k.isInteger() && k != boolean && f.oneIn(4) {
			return f.add(named("Arg"), f.typeOf(k))
		}
		return f.input(k, f.typeOf(k))
	}
	m := pick(f.source, f.producers[k]...)
	var args []*ssa.Value
	for i, takes := range m.args {
		if takes == scalar {
			takes = k
		}
		// Constants that come this late have not been folded.
		if constant := named(map[kind]string{'1': "Const8", '2': "Const16", '4': "Const32", '8': "Const64"}[takes]); constant != nil && i == 1 && f.oneIn(2) {
			args = append(args, f.add(constant, f.typeOf(takes)))
		} else {
			args = append(args, f.grow(takes, depth-1))
		}
	}
	if len(m.results) == 2 {
		half := int(truth(m.results[0] != k || m.results[1] == k && f.oneIn(2)))
		return f.half(f.add(m, f.resultType(m), args...), half)
	}
	return f.add(m, f.typeOf(k), args...)
}

// checkTrees returns the problems of n random programs, up to a few.
func checkTrees(seed uint64, n int, targets []*target) (problems []string) {
	byKind := producers()
	for i := 0; i < n && len(problems) < 5; i++ {
		build := func() *program {
			f := &forest{newProgram(newSource(seed, uint64(i)), targets[i%len(targets)], false), byKind, map[kind][]*ssa.Value{}}
			for range 1 + f.IntN(2) {
				f.observe(f.grow(pick[kind](f.source, '1', '2', '4', '4', '8', '8', '8'), 2+f.IntN(3)))
			}
			if f.oneIn(3) {
				f.body.Kind = ssa.BlockIf
				f.body.SetControl(f.grow(boolean, 3))
			}
			f.finish()
			return f.program
		}
		p := build()
		// The sign of a NaN could reach an integer.
		trials := slices.DeleteFunc(p.trials(4), func(t trial) bool { return t.want.madeNaN })
		if problem := catching(func() string { return p.lower(trials) }); problem != "" {
			after := p.String()
			problems = append(problems, build().explain(problem, after))
		}
	}
	return problems
}
