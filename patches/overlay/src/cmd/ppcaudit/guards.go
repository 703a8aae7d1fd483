// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file finds the code that a CPU never reaches because of its HWCAP bits.
//
// Code counts as reached unless shown otherwise. Within a function, an
// instruction is guarded if every path to it takes a branch that HWCAP rules out.
// A whole function is guarded if a resolver passes it over or guarded code calls
// it, and nothing else calls it, exports it or holds its address.

import (
	"internal/buildcfg"
	"slices"
)

// guards is the verdict for one CPU.
type guards struct {
	*program
	flows   map[*function]*flow // where they differ from function.all
	guarded map[*function]bool
}

func (p *program) guardsFor(cpu *buildcfg.PPCCPU) *guards {
	g := &guards{p, map[*function]*flow{}, map[*function]bool{}}
	has := hwcapsOf(cpu)
	var suspects []uint64
	for _, f := range p.functions {
		if f.isResolver {
			if c, ok := p.choiceOf(f, has); ok && len(f.entries) == 1 {
				g.flows[f] = &flow{reached: f.all.reached, mentions: c.functions}
				suspects = append(suspects, f.all.mentions...)
			}
		} else if f == p.lister {
			g.flows[f] = &flow{reached: f.all.reached, branches: f.all.branches}
		} else if f.all.readsHWCAP && !f.all.isOpaque {
			g.flows[f] = p.flowOf(f, has)
			suspects = append(suspects, slices.DeleteFunc(slices.Clone(f.all.branches), func(to uint64) bool {
				return slices.Contains(g.flows[f].branches, to)
			})...)
		}
	}
	g.spread(suspects, true, func(f *function) []uint64 { return f.all.branches })

	// Take back those that the rest of the code can get to.
	leadsTo := func(f *function) []uint64 { return slices.Concat(g.flow(f).branches, g.flow(f).mentions) }
	reached, halves := slices.Clone(p.exposed), map[uint16]bool{}
	for _, f := range p.functions {
		if !g.guarded[f] {
			reached = append(reached, leadsTo(f)...)
		}
		for _, half := range g.flow(f).halves {
			halves[half] = true
		}
	}
	for off := range p.opd.records(8) {
		addr := p.opd.addr + (off - p.opd.start)
		if to, ok := p.codeAt(addr); ok && halves[uint16(addr-p.toc.ones)] {
			reached = append(reached, to)
		}
	}
	g.spread(reached, false, leadsTo)
	return g
}

func (g *guards) flow(f *function) *flow {
	if own := g.flows[f]; own != nil {
		return own
	}
	return f.all
}

// spread gives a verdict to the functions that hold the places, and through those that it changes to the next.
func (g *guards) spread(places []uint64, guarded bool, next func(*function) []uint64) {
	for len(places) > 0 {
		f := g.functionOf(places[len(places)-1])
		// Without the TOC, we cannot tell who takes a function's address.
		if places = places[:len(places)-1]; f != nil && g.guarded[f] != guarded && g.toc.base == inFile {
			g.guarded[f] = guarded
			places = append(places, next(f)...)
		}
	}
}

// covers reports whether the instruction at off is guarded.
func (g *guards) covers(off uint64) bool {
	f := g.functionOf(off)
	i := (off - f.start) / 4
	return g.guarded[f] || f.all.reached[i] && !g.flow(f).reached[i] || g.guardedByFlag(f, off)
}

// A judge says whether an instruction would fault. It does no work until one might.
type judge struct {
	*image
	mayGuard bool
	program  *program
	guards   map[*buildcfg.PPCCPU]*guards
}

func newJudge(im *image) *judge {
	return &judge{image: im, mayGuard: im.usesGlibc(), guards: map[*buildcfg.PPCCPU]*guards{}}
}

// faults reports whether cpu may reach the instruction at off, and lacks what that needs.
func (j *judge) faults(cpu *buildcfg.PPCCPU, off uint64, needs buildcfg.PPCFeature) bool {
	if cpu.Features == 0 {
		// This one stands for all. A test for AltiVec lets the 970 through to an isel.
		return slices.ContainsFunc(buildcfg.PPCCPUs, func(c *buildcfg.PPCCPU) bool { return c.Lacks(needs) && j.reaches(c, off) })
	}
	return cpu.Lacks(needs) && j.reaches(cpu, off)
}

func (j *judge) reaches(cpu *buildcfg.PPCCPU, off uint64) bool {
	if !j.mayGuard {
		return true
	}
	if j.program == nil {
		j.program = newProgram(j.image)
	}
	if j.guards[cpu] == nil {
		j.guards[cpu] = j.program.guardsFor(cpu)
	}
	return !j.guards[cpu].covers(off)
}
