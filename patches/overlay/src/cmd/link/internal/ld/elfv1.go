// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ld

// Linking with C of the ELFv1 ABI, which big-endian glibc uses.
//
// Go code is compiled in one way, as for ELFv2, whatever the C compiler. What
// ELFv1 does differently is made up for here and in runtime/cgo's x_cgo_call:
//
//   - A pointer to a function is the address of a descriptor, which holds the
//     entry point and the TOC. The few Go functions that C or the kernel calls get one.
//   - A function has no second entry point that the external linker would know of,
//     so a call from Go has to name the place after the callee's TOC set-up itself.

import (
	"debug/elf"
	"encoding/binary"
	"internal/buildcfg"
	"os"
	"slices"

	"cmd/internal/objabi"
	"cmd/link/internal/loader"
	"cmd/link/internal/sym"
)

// elfV1 is set, from addDescriptors on, if the C in this link is of that ABI.
var elfV1 bool

// hasELFv1 reports whether the objects loaded so far are of that ABI, in a mode that
// can serve it. Calls between Go modules would need a descriptor for every function,
// and would save the TOC where Go's frames hold arguments. The go command refuses those.
func (ctxt *Link) hasELFv1() bool {
	betweenModules := ctxt.BuildMode == BuildModePlugin || ctxt.BuildMode == BuildModeShared || ctxt.linkShared
	return buildcfg.PPC != nil && !betweenModules && slices.ContainsFunc(hostobj, Hostobj.marksELFv1)
}

// externalForELFv1 is given whether the external linker is needed and why, and adds our reason.
func (ctxt *Link) externalForELFv1(needed bool, reason string) (bool, string) {
	if ctxt.hasELFv1() {
		return true, "the C compiler is for the ELFv1 ABI"
	}
	return needed, reason
}

// marksELFv1 reports whether h is the assembly in runtime/cgo that states the ABI.
// A compiled object states none, and with -flto would show none either.
func (h Hostobj) marksELFv1() bool {
	if h.pkg != "runtime/cgo" {
		return false
	}
	f, err := os.Open(h.file)
	if err != nil {
		Exitf("%v", err)
	}
	defer f.Close()
	var header elf.Header64
	if _, err = f.Seek(h.off, 0); err == nil {
		err = binary.Read(f, binary.BigEndian, &header)
	}
	if err != nil {
		Exitf("%s: %v", h.pn, err)
	}
	return header.Flags == 1
}

// handedOut are the functions whose address the runtime gives to C or the kernel.
// Those that crosscall1 and crosscall2 call are not here, since these two are assembly.
var handedOut = []string{
	"_rt0_ppc64_linux_lib",
	"crosscall2_trampoline",
	"runtime.cgoSigtramp",
	"runtime.probeTrapped",
	"runtime.rt0_lib_go",
	"runtime.sigprofNonGoWrapper",
	"runtime.sigtramp",
}

const (
	descriptorTable = "go:opd"
	descriptorSize  = 24
)

// afterTOCSetup returns where in the function s a caller enters that has set the TOC.
func afterTOCSetup(ldr *loader.Loader, s loader.Sym) int64 {
	name := ldr.SymName(s)
	if !ldr.SymType(s).IsText() || !ldr.AttrShared(s) || name == "runtime.duffzero" || name == "runtime.duffcopy" {
		return 0
	}
	return 8
}

// addDescriptors gives one to each function that is called by the C ABI, and has
// it stand for the function wherever the address is taken.
func (ctxt *Link) addDescriptors() {
	if elfV1 = ctxt.hasELFv1(); !elfV1 {
		return
	}
	ehdr.Flags = 1
	ldr := ctxt.loader
	table := ldr.CreateSymForUpdate(descriptorTable, 0)
	table.SetType(sym.SELFSECT)
	table.SetAlign(8)

	descriptors := map[loader.Sym]loader.Sym{}
	for _, s := range ctxt.Textp {
		// An exported function of Go's own ABI is only ever an argument of crosscall2.
		exported := ldr.AttrCgoExport(s) && ldr.SymVersion(s) != sym.SymVerABIInternal
		if exported || slices.Contains(handedOut, ldr.SymName(s)) {
			descriptors[s] = ctxt.addDescriptor(table, s, exported)
		}
	}
	for _, s := range ctxt.Textp {
		relocs := ldr.Relocs(s)
		for i := range relocs.Count() {
			r := relocs.At(i)
			if d, ok := descriptors[r.Sym()]; ok && r.Siz() > 0 && !r.Type().IsDirectCall() {
				ldr.MakeSymbolUpdater(s).SetRelocSym(i, d)
			}
		}
	}
	if d, ok := descriptors[ldr.Lookup(*flagEntrySymbol, sym.SymVerABI0)]; ok {
		*flagEntrySymbol = ldr.SymName(d) // a library's constructor
	}

	write := thearch.ELF.Reloc1
	thearch.ELF.Reloc1 = func(ctxt *Link, out *OutBuf, ldr *loader.Loader, s loader.Sym, r loader.ExtReloc, i int, offset int64) bool {
		if s == table.Sym() && r.Xsym == ctxt.DotTOC[0] {
			out.Write64(uint64(offset))
			out.Write64(uint64(elf.R_PPC64_TOC))
			out.Write64(0)
			return true
		}
		if r.Type == objabi.R_CALLPOWER && r.Xadd == 0 {
			r.Xadd = afterTOCSetup(ldr, r.Xsym)
		}
		return write(ctxt, out, ldr, s, r, i, offset)
	}
}

// addDescriptor appends one for the function s to table. If s is exported, the
// descriptor takes over its name, and the code gets the ABI's name for code.
func (ctxt *Link) addDescriptor(table *loader.SymbolBuilder, s loader.Sym, exported bool) loader.Sym {
	ldr := ctxt.loader
	d := ldr.CreateSymForUpdate(descriptorTable+"."+mangleABIName(ctxt, ldr, s, ldr.SymName(s)), sym.SymVerABI0)
	d.SetType(table.Type())
	d.SetValue(table.Size())
	d.SetSize(descriptorSize)
	table.AddInteriorSym(d.Sym())
	table.AddAddrPlus(ctxt.Arch, s, afterTOCSetup(ldr, s))
	table.AddAddr(ctxt.Arch, ctxt.DotTOC[0])
	table.AddUint64(ctxt.Arch, 0)
	if exported {
		d.SetExtname(ldr.SymExtname(s))
		ldr.SetAttrCgoExportStatic(d.Sym(), ldr.AttrCgoExportStatic(s))
		ldr.SetAttrCgoExportDynamic(d.Sym(), ldr.AttrCgoExportDynamic(s))
		ldr.SetSymExtname(s, "."+ldr.SymExtname(s))
		ldr.SetAttrCgoExportStatic(s, false)
		ldr.SetAttrCgoExportDynamic(s, false)
	}
	return d.Sym()
}

// nameDescriptors gives their section the name by which the external linker knows it.
func (ctxt *Link) nameDescriptors() {
	if elfV1 {
		ctxt.loader.SymSect(ctxt.loader.Lookup(descriptorTable, 0)).Name = ".opd"
	}
}
