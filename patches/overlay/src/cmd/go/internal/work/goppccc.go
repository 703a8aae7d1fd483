// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package work

// C compilers, when the target is a GOPPC CPU.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"internal/buildcfg"
	"internal/platform"
	"io"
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

type cABI string

const elfV1, elfV2 cABI = "ELFv1", "ELFv2"

func (m cMacros) abi() cABI {
	if strings.Contains(string(m), "#define _CALL_ELF 2\n") {
		return elfV2
	}
	return elfV1
}

var cMacrosCache par.Cache[string, cMacros]

// predefined asks a compiler for its macros, since its name may be that of any
// wrapper. One that fails has none, and the build will show why.
func predefined(compiler []string) cMacros {
	return cMacrosCache.Do(strings.Join(compiler, "\x00"), func() cMacros {
		out, _ := exec.Command(compiler[0], slices.Concat(compiler[1:], []string{"-dM", "-E", "-x", "c", os.DevNull})...).Output()
		return cMacros(out)
	})
}

// A cCompiler is one that a package needs.
type cCompiler struct {
	name    string // of the variable that chooses it
	command []string
	flags   []string
}

// macros returns those of c. The flags may be what chooses the target, but asking
// with each package's own costs a process, so that is done only if they might.
func (c cCompiler) macros() cMacros {
	m := predefined(c.command)
	if m != "" && !m.isPPC64() || slices.ContainsFunc(c.flags, func(flag string) bool { return strings.HasPrefix(flag, "-mabi=elf") }) {
		return cmp.Or(predefined(slices.Concat(c.command, c.flags)), m)
	}
	return m
}

// ppcCCompilers returns the compilers of a package that uses cgo, with CC first.
func (b *Builder) ppcCCompilers(p *load.Package) []cCompiler {
	if !ppcHasCgo() {
		return nil
	}
	// Not b.CFlags, whose parameters Yocto changes.
	cppflags, err1 := buildFlags("CPPFLAGS", "", p.CgoCPPFLAGS, checkCompilerFlags)
	cflags, err2 := buildFlags("CFLAGS", DefaultCFlags, p.CgoCFLAGS, checkCompilerFlags)
	cxxflags, err3 := buildFlags("CXXFLAGS", DefaultCFlags, p.CgoCXXFLAGS, checkCompilerFlags)
	if cmp.Or(err1, err2, err3) != nil {
		return nil // the build reports it
	}
	compilers := []cCompiler{{"CC", b.ccExe(), slices.Concat(cppflags, cflags)}}
	if len(p.CXXFiles)+len(p.SwigCXXFiles) > 0 {
		compilers = append(compilers, cCompiler{"CXX", b.cxxExe(), slices.Concat(cppflags, cxxflags)})
	}
	if len(p.FFiles) > 0 {
		compilers = append(compilers, cCompiler{"FC", b.fcExe(), cppflags})
	}
	return compilers
}

// checkPPCCCompilers exits if p needs a compiler that is for another machine or ABI.
// It runs before any action does, so that its line is the only one.
func (b *Builder) checkPPCCCompilers(p *load.Package) {
	if cfg.BuildN || b.IsCmdList && !b.NeedExport && !b.NeedCompiledGoFiles {
		return
	}
	compilers := b.ppcCCompilers(p)
	for _, c := range compilers {
		switch m, cc := c.macros(), compilers[0].macros(); {
		case m == "" || cc == "":
		case !m.isPPC64():
			base.Fatalf("go: %s (%s) is not a ppc64 compiler: for GOPPC=%s, set %[1]s to one for big-endian ppc64, or set CGO_ENABLED=0",
				c.name, strings.Join(c.command, " "), cfg.PPC.CPU.Name)
		case m.abi() != cc.abi():
			base.Fatalf("go: %s (%s) is for the %s ABI, and CC for %s: take both from one toolchain",
				c.name, strings.Join(c.command, " "), m.abi(), cc.abi())
		case m.abi() == elfV1 && modeBetweenModules() != "":
			base.Fatalf("go: %s needs a C compiler for the ELFv2 ABI, and %s (%s) is for ELFv1: use one for musl, as from goppc's scripts/cc.sh",
				modeBetweenModules(), c.name, strings.Join(c.command, " "))
		}
	}
}

// modeBetweenModules returns the flag, if any, by which Go code will call Go code in another file.
func modeBetweenModules() string {
	switch {
	case cfg.BuildLinkshared:
		return "-linkshared"
	case cfg.BuildBuildmode == "plugin" || cfg.BuildBuildmode == "shared":
		return "-buildmode=" + cfg.BuildBuildmode
	}
	return ""
}

// hashPPCCCompilers adds p's compilers to its key in the build cache. Their names and
// versions are there already, but two that share those may differ in ABI or CPU.
func (b *Builder) hashPPCCCompilers(h io.Writer, p *load.Package) {
	for _, c := range b.ppcCCompilers(p) {
		fmt.Fprintf(h, "%s macros %x\n", c.name, sha256.Sum256([]byte(c.macros())))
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
