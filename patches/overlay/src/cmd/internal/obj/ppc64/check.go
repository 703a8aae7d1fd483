// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppc64

import (
	"cmd/internal/obj"
	"fmt"
	"internal/buildcfg"
	"strings"
	"sync/atomic"
)

// GuardedSuffix ends the name of an assembly function whose callers check the
// CPU at run time. Such a function may hold any instruction.
const GuardedSuffix = "_ppcguarded"

var advised atomic.Bool

// isDcbz reports whether word is dcbz. Every core runs it, but Go assembly
// counts on POWER8's block of 128 bytes, and an e6500 clears 64 in silence.
func isDcbz(word uint32) bool { return word&^(31<<16|31<<11) == 31<<26|1014<<1 }

// checkCPU reports p if the GOPPC CPU cannot run all the words it became.
func (c *ctxt9) checkCPU(p *obj.Prog, words []uint32) {
	cpu := buildcfg.PPC
	if cpu == nil || c.ctxt.IsAsm && strings.HasSuffix(strings.TrimSuffix(c.cursym.Name, "<>"), GuardedSuffix) {
		return
	}
	for _, word := range words {
		needs := Needs(word)
		if isDcbz(word) {
			needs = buildcfg.PPCPower8
		}
		if !cpu.Lacks(needs) {
			continue
		}
		advice := "this is a bug in the GOPPC compiler"
		if c.ctxt.IsAsm {
			advice = "give the package a purego version, leave this code out with the tag !ppc64.no" + (needs &^ cpu.Features).Names()[0] +
				", or, if its callers check the CPU, end the function's name in " + GuardedSuffix
		}
		// Once is enough for advice, and vector code has hundreds of these.
		if advice = "\n\t" + advice; advised.Swap(true) {
			advice = ""
		}
		name := Mnemonic(word)
		if name == "" {
			name = fmt.Sprintf("%#08x", word)
		}
		pos := c.ctxt.InnermostPos(p.Pos)
		c.ctxt.Diag("%s:%d: %s%s: %s (%s)%s", pos.Filename(), pos.Line(), buildcfg.PPCIllegal, cpu.Name,
			name, strings.Replace(p.InstructionString(), "\t", " ", 1), advice)
		return
	}
}
