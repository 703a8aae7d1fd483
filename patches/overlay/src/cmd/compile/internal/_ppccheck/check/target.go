// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ppc64"
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/ssagen"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/obj"
	asm "cmd/internal/obj/ppc64"
	"cmd/internal/src"
	"fmt"
	"internal/buildcfg"
)

// A target is a GOPPC CPU, or one of upstream's levels.
type target struct {
	name   string
	cpu    *buildcfg.PPCCPU
	level  int
	model  string // of QEMU; empty if the code generator is checked on another target
	config *ssa.Config
	arch   ssagen.ArchInfo

	noCode map[ssa.Op]bool // ops that it has no code for, or none that is legal
}

// initTargets sets up as much of the compiler as lowering and code generation need.
func initTargets() []*target {
	buildcfg.GOOS, buildcfg.GOARCH = "linux", "ppc64"
	base.Ctxt = obj.Linknew(&asm.Linkppc64)
	base.Ctxt.Pkgpath = "check"
	base.Ctxt.DiagFunc = func(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
	types.PtrSize, types.RegSize, types.MaxWidth = 8, 8, 1<<50
	typecheck.InitUniverse()
	initTypes()

	// Upstream's code generator is the same at each level, and POWER10 runs all that it emits.
	upstream := map[ssa.Op]bool{}
	targets := []*target{
		{name: "power8", level: 8, model: "power10", noCode: upstream},
		{name: "power9", level: 9, noCode: upstream},
		{name: "power10", level: 10, noCode: upstream},
	}
	for _, cpu := range buildcfg.PPCCPUs {
		targets = append(targets, &target{name: cpu.Name, cpu: cpu, level: 7, model: cpu.QEMU[0], noCode: map[ssa.Op]bool{}})
	}
	for _, t := range targets {
		t.activate()
		t.config = ssa.NewConfig("ppc64", *ssa.NewTypes(), base.Ctxt, true, false)
		ppc64.Init(&t.arch)
	}
	targets[0].activate()
	asm.Linkppc64.Init(base.Ctxt)
	return targets
}

func (t *target) activate() { buildcfg.PPC, buildcfg.GOPPC64 = t.cpu, t.level }

// generates reports whether op may be left after lowering.
func (t *target) generates(op ssa.Op) bool {
	switch op {
	case ssa.OpSP, ssa.OpSPanchored, ssa.OpInitMem, ssa.OpArg, ssa.OpArgIntReg, ssa.OpPhi, ssa.OpSelect0, ssa.OpSelect1, ssa.OpSelectN:
		return true
	}
	return !meanings[op].Generic && !t.noCode[op]
}

// A frontend is no more than a way for the back end to crash.
type frontend struct{ ssa.Frontend }

func (frontend) Fatalf(_ src.XPos, format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (frontend) Log() bool                                     { return false }
