// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// Some rules go by the compiler's bounds on a value, which it calls a span.

import (
	"cmd/compile/internal/_ppccheck/rules"
	"cmd/compile/internal/ssa"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
)

// asksForSpan matches the conditions of those rules.
var asksForSpan = regexp.MustCompile(`\bspan[A-Z]`)

// boundedOps lists the ops of PPC64 that make an integer of integers, flags or
// memory. Constants and extensions, from which most bounds stem, are there many times.
var boundedOps = sync.OnceValue(func() (list []string) {
	signature, common := regexp.MustCompile(`^(r*[ck]?|pr?m)>[rw]$`), regexp.MustCompile(`^MOV(Dconst|.*reg)$`)
	for _, op := range slices.Sorted(maps.Keys(meanings)) {
		if m := meanings[op]; !m.Generic && signature.MatchString(string(m.args)+">"+string(m.results)) {
			list = append(list, slices.Repeat([]string{m.name}, 1+7*int(truth(common.MatchString(m.name))))...)
		}
	}
	return list
})

// bounded adds a small random expression, in the place of an input. Only with
// junk may its high word be undefined, as no right program reads that.
func (in *instance) bounded(junk bool) *ssa.Value {
	op := pick(in.source, boundedOps()...)
	if in.oneIn(40) || named(op).results[0] == lowWord && !junk {
		return in.add(named("Arg"), in.typeOf(register))
	}
	in.depth--
	defer func() { in.depth++ }()
	return in.build(&rules.Pattern{Op: op}, register)
}

// checkSpans returns the first of n random expressions that leaves its span, or "".
func checkSpans(seed uint64, n int, t *target) string {
	for i := range n {
		in := newInstance(newSource(seed, uint64(i)), t, false, 1+i%3)
		v := in.bounded(true)
		in.observe(v)
		in.finish()
		low, high := ssa.CheckSpan(v)
		for _, trial := range in.trials(4) {
			if x := int64(trial.want.results[0].bits); x < low || x > high {
				return fmt.Sprintf("\t%#x is outside %#x to %#x, for the inputs %#x\n%v", x, low, high, trial.inputs, in.program)
			}
		}
	}
	return ""
}
