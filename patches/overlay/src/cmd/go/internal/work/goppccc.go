// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package work

// C compilers, when the target is a GOPPC CPU.

import (
	"internal/buildcfg"
	"internal/platform"
	"os"
	"os/exec"
	"slices"
	"strings"

	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
	"cmd/go/internal/load"
	"cmd/internal/par"
)

func ppcHasCgo() bool {
	return cfg.PPC.CPU != nil && platform.CgoSupported(cfg.Goos, cfg.Goarch)
}

// cMacros is a compiler's list of the macros that it predefines.
type cMacros string

func (m cMacros) has(name string) bool { return strings.Contains(string(m), "#define "+name+" ") }

func (m cMacros) isPPC64() bool { return m.has("__powerpc64__") && m.has("__BIG_ENDIAN__") }

var cMacrosCache par.Cache[string, cMacros]

// predefined asks a compiler for its macros, since its name may be that of any
// wrapper. One that fails has none, and the build will show why.
func predefined(compiler []string) cMacros {
	return cMacrosCache.Do(strings.Join(compiler, "\x00"), func() cMacros {
		out, _ := exec.Command(compiler[0], slices.Concat(compiler[1:], []string{"-dM", "-E", "-x", "c", os.DevNull})...).Output()
		return cMacros(out)
	})
}

// checkPPCCCompilers exits if p needs a compiler that is for another machine.
// It runs before any action does, so that its line is the only one.
func (b *Builder) checkPPCCCompilers(p *load.Package) {
	if !ppcHasCgo() || cfg.BuildN || b.IsCmdList && !b.NeedExport && !b.NeedCompiledGoFiles {
		return
	}
	// Not b.CFlags, whose parameters Yocto changes.
	cppflags, err1 := buildFlags("CPPFLAGS", "", p.CgoCPPFLAGS, checkCompilerFlags)
	cflags, err2 := buildFlags("CFLAGS", DefaultCFlags, p.CgoCFLAGS, checkCompilerFlags)
	cxxflags, err3 := buildFlags("CXXFLAGS", DefaultCFlags, p.CgoCXXFLAGS, checkCompilerFlags)
	if err1 != nil || err2 != nil || err3 != nil {
		return // the build reports it
	}
	check := func(name string, compiler, flags []string) {
		// The flags may be what chooses the target.
		if m := predefined(compiler); m != "" && !m.isPPC64() && !predefined(slices.Concat(compiler, cppflags, flags)).isPPC64() {
			base.Fatalf("go: %s (%s) is not a ppc64 compiler: for GOPPC=%s, set %[1]s to one for big-endian ppc64, or set CGO_ENABLED=0",
				name, strings.Join(compiler, " "), cfg.PPC.CPU.Name)
		}
	}
	check("CC", b.ccExe(), cflags)
	if len(p.CXXFiles)+len(p.SwigCXXFiles) > 0 {
		check("CXX", b.cxxExe(), cxxflags)
	}
	if len(p.FFiles) > 0 {
		check("FC", b.fcExe(), nil)
	}
}

// ppcCFlags returns the assembler's defines, and the compiler's flags for the CPU.
// A -mcpu in CGO_CFLAGS comes later on the command line, and wins.
func ppcCFlags(compiler []string) []string {
	if !ppcHasCgo() {
		return nil
	}
	return append(cfg.PPC.CPU.Marks("-DGOPPC64_"), ppcCPUFlags(compiler)...)
}

// ppcLinker returns the command that links with compiler. It names the CPU
// because zig compiles its C library then, and link-time optimisers all the C.
func ppcLinker(compiler []string) []string {
	if !ppcHasCgo() || !cfg.BuildContext.CgoEnabled {
		return compiler
	}
	return slices.Concat(compiler, ppcCPUFlags(compiler))
}

// ppcCPUFlags returns the flags that hold compiler to the CPU, unless its command names one.
func ppcCPUFlags(compiler []string) []string {
	cpu := cfg.PPC.CPU
	if slices.ContainsFunc(compiler, func(arg string) bool { return strings.HasPrefix(arg, "-mcpu") }) {
		return nil
	}
	if !predefined(compiler).has("__clang__") {
		return []string{"-mcpu=" + cpu.GCC}
	}

	// LLVM, in clang and zig, lacks some of GCC's names, and takes others for a
	// core with fsqrt. These are the models that it gets right.
	switch {
	case !cpu.Lacks(buildcfg.PPCVSX):
		return []string{"-mcpu=pwr7"}
	case !cpu.Lacks(buildcfg.PPCAltiVec | buildcfg.PPCFsqrt):
		return []string{"-mcpu=970"}
	}
	flags := []string{"-mcpu=e5500"}
	if !cpu.Lacks(buildcfg.PPCAltiVec) {
		flags = append(flags, "-maltivec")
	}
	if cpu.Lacks(buildcfg.PPCIsel) {
		flags = append(flags, "-mno-isel")
	}
	return flags
}
