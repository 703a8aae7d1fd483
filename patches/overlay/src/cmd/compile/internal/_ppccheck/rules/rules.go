// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package rules reads the rewrite rules of PPC64, and makes mutants of them.
package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Files lists the rules files. The last is for late lowering.
var Files = []string{"PPC64goppc.rules", "PPC64.rules", "PPC64latelower.rules"}

// A Rule is one choice among the alternatives of a line such as (MOV(B|H)reg x).
type Rule struct {
	Number              int // from 1, in the order of Files
	File                string
	Line                int
	Match, Cond, Result string
}

// Late reports whether r belongs to late lowering.
func (r Rule) Late() bool { return r.File == Files[len(Files)-1] }

// Renames reports whether r has the form (A ...) => (B ...).
func (r Rule) Renames() bool { return strings.HasSuffix(r.Match, " ...)") }

// Unreached returns the reason why r is not checked, or "" if it is.
func (r Rule) Unreached() string {
	switch {
	case strings.HasPrefix(r.Match, "(SelectN [0] call:(CALLstatic {sym} s1:"):
		return "it needs memmove to take its arguments on the stack, which it never does on ppc64"
	case strings.HasPrefix(r.Match, "(MOVHZreg z:(ANDconst "), strings.HasPrefix(r.Match, "(MOVWZreg z:(ANDconst "):
		return "an earlier rule drops this extension from any ANDconst"
	}
	return ""
}

// Text returns r as a line of a rules file.
func (r Rule) Text() string {
	if r.Cond == "" {
		return r.Match + " => " + r.Result
	}
	return r.Match + " && " + r.Cond + " => " + r.Result
}

func (r Rule) String() string { return fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Text()) }

// Read returns the rules in dir, which is the directory of the SSA generator.
func Read(dir string) ([]Rule, error) {
	var all []Rule
	for _, file := range Files {
		data, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			return nil, err
		}
		var text string
		for i, line := range strings.Split(string(data), "\n") {
			line, _, _ = strings.Cut(line, "//")
			text = strings.Join(strings.Fields(text+" "+line), " ")
			if !strings.Contains(text, "=> ") || strings.Count(text, "(") > strings.Count(text, ")") {
				continue
			}
			for _, one := range expand(text) {
				left, result, _ := strings.Cut(one, " => ")
				match, cond, _ := strings.Cut(left, " && ")
				all = append(all, Rule{len(all) + 1, file, i + 1, match, cond, result})
			}
			text = ""
		}
	}
	return all, nil
}

// An aux in brackets and a condition are Go, where a bar is an operator.
var goOrAlternatives = regexp.MustCompile(`\[[^\]]*\]| && .* => |\((\w+(?:\|\w+)+)\)`)

func expand(text string) []string {
	var rules []string
	for i, n := 0, 1; i < n; i++ {
		rules = append(rules, goOrAlternatives.ReplaceAllStringFunc(text, func(s string) string {
			if s[0] != '(' {
				return s
			}
			choices := strings.Split(s[1:len(s)-1], "|")
			n = len(choices)
			return choices[i]
		}))
	}
	return rules
}

// A Pattern is the left side of a rule, or a part of it. A variable has only a Name.
type Pattern struct {
	Name, Op       string
	Type, Aux, Sym string // what stands in <>, [] and {}
	Args           []*Pattern
}

var token = regexp.MustCompile(`\[[^\]]*\]|<[^>]*>|\{[^}]*\}|(\w+:)?\(\w+|\)|[\w.]+`)

// Pattern parses r.Match.
func (r Rule) Pattern() *Pattern {
	open := []*Pattern{{}}
	for _, t := range token.FindAllString(r.Match, -1) {
		p := open[len(open)-1]
		name, op, opens := strings.Cut(t, "(")
		switch {
		case t[0] == '<':
			p.Type = t[1 : len(t)-1]
		case t[0] == '[':
			p.Aux = t[1 : len(t)-1]
		case t[0] == '{':
			p.Sym = t[1 : len(t)-1]
		case t == ")":
			open = open[:len(open)-1]
		case opens:
			child := &Pattern{Name: strings.TrimSuffix(name, ":"), Op: op}
			p.Args, open = append(p.Args, child), append(open, child)
		case t != "...":
			p.Args = append(p.Args, &Pattern{Name: t})
		}
	}
	return open[0].Args[0]
}

// A Job is what the first half of the checker hands to the second.
type Job struct {
	Rules, Mutants []Rule
	Seed           uint64
	Effort         int
}
