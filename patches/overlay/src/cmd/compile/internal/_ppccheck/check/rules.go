// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// Each rule is tried on programs that have the shape of its left side.

import (
	"cmd/compile/internal/_ppccheck/rules"
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/types"
	"cmp"
	"regexp"
	"slices"
	"strconv"
)

// An instance builds a program from a pattern.
type instance struct {
	*program
	values map[string]*ssa.Value
	auxes  map[string]int64
	syms   map[string]ssa.Aux
	inner  []*ssa.Value // the ops of the pattern, the root last
	depth  int          // how many levels of bounded ops may yet stand for a variable
}

func newInstance(s *source, t *target, late bool, depth int) *instance {
	return &instance{newProgram(s, t, late), map[string]*ssa.Value{}, map[string]int64{}, map[string]ssa.Aux{}, nil, depth}
}

// build adds the value for a pattern, in a place that takes a k.
func (in *instance) build(pattern *rules.Pattern, k kind) *ssa.Value {
	if v := in.values[pattern.Name]; v != nil {
		return v
	}
	v := in.buildNew(pattern, k)
	if pattern.Name != "" && pattern.Name != "_" {
		in.values[pattern.Name] = v
	}
	return v
}

func (in *instance) buildNew(pattern *rules.Pattern, k kind) *ssa.Value {
	if pattern.Op == "" && k == register && in.depth > 0 && !in.oneIn(4) {
		return in.bounded(false)
	}
	if pattern.Op == "" {
		t := in.typeOf(k)
		if k == scalar {
			k = kindOf(t)
		} else if k == register && in.late {
			t = in.typeOf('8') // with a narrow type it could not keep its upper bits
		}
		return in.input(k, t)
	}
	m := named(pattern.Op)
	if m == nil {
		panic(pattern.Op + " has no meaning")
	}
	args := make([]*ssa.Value, len(m.args))
	for _, i := range in.Perm(len(args)) { // some rules go by the order in which values were made
		child, takes := &rules.Pattern{}, m.args[i]
		if len(pattern.Args) > 0 {
			child = pattern.Args[i]
		}
		if k == address && i == 0 && takes == register {
			takes = address
		}
		if m.aux == offsets && i == 0 && child.Op == "" && in.oneIn(8) {
			child = &rules.Pattern{Name: child.Name, Op: "SP"}
		}
		args[i] = in.build(child, takes)
	}
	if m.Commutative && in.oneIn(2) {
		args[0], args[1] = args[1], args[0]
	}

	var t *types.Type
	switch {
	case m.Op == ssa.OpSelectN:
		t = types.TypeMem
	case m.results[0] == tuple:
		t = args[0].Type.FieldType(int(truth(m.Op == ssa.OpSelect1)))
	case k == address && m.results[0] == register:
		t = in.typeOf(address)
	default:
		t = in.resultType(m)
	}
	v := in.add(m, t, args...)
	if literal, err := strconv.ParseInt(pattern.Aux, 0, 64); err == nil {
		v.AuxInt = literal
	} else if pattern.Aux != "" {
		v.AuxInt = bind(in.auxes, pattern.Aux, v.AuxInt)
	}
	if pattern.Sym != "" {
		v.Aux = bind(in.syms, pattern.Sym, v.Aux)
	}
	in.known = append(in.known, uint64(v.AuxInt))
	in.inner = append(in.inner, v)
	return v
}

// bind returns the value of a variable, which is x if it had none.
func bind[T any](variables map[string]T, name string, x T) T {
	if _, ok := variables[name]; !ok {
		variables[name] = x
	}
	return variables[name]
}

// blockKind returns the kind of block that the rules call name.
func blockKind(name string) (ssa.BlockKind, bool) {
	for _, c := range conditions {
		if c.block.String() == name {
			return c.block, true
		}
	}
	return ssa.BlockIf, name == "If"
}

// instantiate returns a program for a rule's pattern, and a function that applies
// the first rule that fits it.
func instantiate(s *source, t *target, late bool, pattern *rules.Pattern, depth int) (in *instance, rewrite func() bool) {
	in = newInstance(s, t, late, depth)
	rewriteValue, rewriteBlock := ssa.CheckRewriters(t.config, late)
	for pattern.Op == "CondSelect" && in.scalar.IsFloat() {
		in.scalar = in.typeOf(register) // branchelim leaves floats alone
	}
	if block, ok := blockKind(pattern.Op); ok {
		in.body.Kind = block
		in.body.SetControl(in.build(pattern.Args[0], map[bool]kind{true: boolean, false: flags}[block == ssa.BlockIf]))
		rewrite = func() bool { return rewriteBlock(in.body) }
	} else {
		root := in.build(pattern, register)
		in.observe(root)
		rewrite = func() bool { return rewriteValue(root) }
	}
	// A rule must leave alone what others use.
	for _, v := range in.inner {
		if in.oneIn(8) {
			in.observe(v)
		}
	}
	in.finish()
	if late {
		ssa.CheckRunPasses(in.f, "addressing modes", "late lower")
	}
	return in, rewrite
}

// A coverage counts the programs on which a rule has been verified.
type coverage struct{ goppc, upstream int }

// A ruleChecker collects what is known of each rule, by its number.
type ruleChecker struct {
	job      rules.Job
	targets  []*target
	covered  map[int]coverage
	problems map[int]string // the first of each
}

func newRuleChecker(job rules.Job, targets []*target) *ruleChecker {
	return &ruleChecker{job, targets, map[int]coverage{}, map[int]string{}}
}

var (
	number      = regexp.MustCompile(`\b(0x[0-9A-Fa-f]+|\d+)\b`)
	auxVariable = regexp.MustCompile(`\[[a-z]\w*\]|<t>|\{t\}`)
)

// check tries programs made for r. Whichever rule applies to one is verified.
func (rc *ruleChecker) check(r rules.Rule) {
	var literals []uint64
	for _, text := range number.FindAllString(r.Cond, -1) {
		x, _ := strconv.ParseUint(text, 0, 64)
		literals = append(literals, x)
	}
	// The more constants a rule has, the more edges it has.
	constants := len(auxVariable.FindAllString(r.Match, -1)) + len(number.FindAllString(r.Result, -1))/2
	programs := rc.job.Effort * 120 << (2 * min(constants, 2))
	pattern, depth := r.Pattern(), 0
	if asksForSpan.MatchString(r.Cond) {
		programs, depth = max(programs, rc.job.Effort*4000), 2
	}
	// A rule with a narrow condition may need more before it applies at all.
	for i := 0; rc.problems[r.Number] == "" && (i < programs || i < 20000 && rc.covered[r.Number] == (coverage{})); i++ {
		t := rc.targets[i%len(rc.targets)]
		build := func() (*instance, func() bool) {
			s := newSource(rc.job.Seed, uint64(r.Number<<32|i))
			s.known = slices.Clone(literals)
			return instantiate(s, t, r.Late(), pattern, depth)
		}
		in, rewrite := build()
		fired := r.Number
		problem := catching(func() string {
			trials := in.trials(3)
			generic := !r.Late() && !slices.ContainsFunc(in.inner, func(v *ssa.Value) bool { return !lowersAnywhere(meaningOf(v)) })
			if len(trials) == 0 {
				return ""
			}
			if rewrite() {
				fired = cmp.Or(in.fired, fired)
				if problem := in.verify(trials, r.Late()); problem != "" {
					return problem
				}
				rc.count(in.fired, t)
			}
			if generic && in.oneIn(4) {
				return in.lower(trials)
			}
			return ""
		})
		if problem != "" && rc.problems[fired] == "" {
			after := in.String()
			in, _ = build()
			rc.problems[fired] = in.explain(problem, after)
		}
	}
}

func (rc *ruleChecker) count(rule int, t *target) {
	c := rc.covered[rule]
	if t.cpu != nil {
		c.goppc++
	} else {
		c.upstream++
	}
	rc.covered[rule] = c
}
