// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file divides a linked file into functions, and finds what leads into them from outside the code.

import (
	"debug/elf"
	"slices"
	"sort"
)

// A program is an image, as far as the search for guards needs to know it.
type program struct {
	*image
	opd       extent // the ELFv1 descriptors
	toc       value
	loader    map[uint64]value // the doublewords that are relocated to _rtld_global_ro
	functions []*function      // all of the code, in order
	exposed   []uint64         // the places that data points to, or that the file exports
	lister    *function
	hwcap     [2]value // the addresses of glibc's variables, where known
}

func (im *image) sectionNamed(name string) extent {
	if i := slices.IndexFunc(im.sections, func(s section) bool { return im.isNamed(s, name) }); i >= 0 {
		return im.sections[i].extent
	}
	return extent{}
}

func newProgram(im *image) *program {
	p := &program{image: im, opd: im.sectionNamed(".opd"), loader: map[uint64]value{}}
	starts := p.readDescriptors()
	resolvers := p.readRelocations()
	p.findPointers()
	starts = append(append(starts, resolvers...), im.entry())
	p.exposed = append(p.exposed, im.entry())
	for _, s := range im.symbols {
		starts = append(starts, s.start)
	}
	for _, c := range im.code {
		for off := range im.instructions(c) {
			if instruction(im.word(off)).isCall() {
				starts = append(starts, im.targets(c, off)...)
			}
		}
	}
	p.divide(starts)

	enter := func(off uint64) {
		if f := p.functionOf(off); f != nil && off != f.start {
			f.entries = append(f.entries, off)
		}
	}
	for _, off := range p.exposed {
		enter(off)
	}
	for _, f := range p.functions {
		if f.mayReturn = p.mayReturn(f); im.functionAt(f.start) == lister {
			p.lister = f
		}
		for off := range im.instructions(f.extent) {
			for _, to := range im.targets(f.extent, off) {
				if !f.contains(to) {
					enter(to)
				}
			}
		}
	}
	for _, off := range resolvers {
		p.functionOf(off).isResolver = true
	}
	p.findHWCAP()
	for _, f := range p.functions {
		f.all = p.flowOf(f, unknownHWCAP)
	}
	return p
}

func (p *program) divide(starts []uint64) {
	slices.Sort(starts)
	starts = slices.Compact(starts)
	for _, c := range p.code {
		next, _ := slices.BinarySearch(starts, c.start+1)
		for ; c.size() > 0; next++ {
			f := &function{extent: c, entries: []uint64{c.start}}
			if next < len(starts) && starts[next] < c.end {
				if f.end = starts[next]; f.size()%4 != 0 {
					continue
				}
			}
			p.functions, c = append(p.functions, f), c.from(f.size())
		}
	}
	sort.Slice(p.functions, func(i, j int) bool { return p.functions[i].start < p.functions[j].start })
}

// functionOf returns the function that holds off, or nil.
func (p *program) functionOf(off uint64) *function {
	i := sort.Search(len(p.functions), func(i int) bool { return p.functions[i].end > off })
	if i == len(p.functions) || !p.functions[i].contains(off) {
		return nil
	}
	return p.functions[i]
}

// codeAt returns the instruction that a pointer to a function leads to.
func (p *program) codeAt(addr uint64) (off uint64, ok bool) {
	if addr-p.opd.addr < p.opd.size() {
		addr = p.doubleword(p.opd.start + (addr - p.opd.addr))
	}
	for _, c := range p.code {
		if distance := addr - c.addr; distance < c.size() && distance%4 == 0 {
			return c.start + distance, true
		}
	}
	return 0, false
}

// place returns v as an address, if it can be one.
func (p *program) place(v value) value {
	if v.isConstant() && p.isFixed() {
		return address(inFile, v.ones)
	}
	return v
}

func (im *image) isFixed() bool { return elf.Type(im.header.Type) == elf.ET_EXEC }

func (p *program) unknownMachine() (m machine) {
	m.gpr[tocPointer], m.gpr[threadPointer] = p.toc, address(inThread, 0)
	return m
}

// readDescriptors returns their entry points, and sets p.toc if the file has just one.
func (p *program) readDescriptors() (entries []uint64) {
	// A linker may leave out the third doubleword, so they are told by the first.
	tocs := map[uint64]bool{}
	for off := range p.opd.records(8) {
		if entry, ok := p.codeAt(p.doubleword(off)); ok {
			entries = append(entries, entry)
			tocs[p.doubleword(off+8)] = true
		}
	}
	// Go functions have no descriptors, and those made for them may have no TOC.
	if delete(tocs, 0); len(tocs) == 1 {
		for toc := range tocs {
			p.toc = address(inFile, toc)
		}
	}
	return entries
}

// readRelocations notes what the loader fills in and what the file exports. It returns the resolvers.
func (p *program) readRelocations() (resolvers []uint64) {
	const (
		jumpIRelative    = 247 // R_PPC64_JMP_IREL
		indirectFunction = elf.STT_LOOS
		relaSize         = 24
	)
	expose := func(addr uint64, isResolver bool) {
		if off, ok := p.codeAt(addr); ok {
			if p.exposed = append(p.exposed, off); isResolver {
				resolvers = append(resolvers, off)
			}
		}
	}
	for _, s := range p.sections {
		if s.flags&elf.SHF_ALLOC == 0 || uint64(s.link) >= uint64(len(p.sections)) {
			continue
		}
		switch linked := p.sections[s.link]; s.kind {
		case elf.SHT_DYNSYM:
			for off := range s.records(elf.Sym64Size) {
				sym := record[elf.Sym64](&p.source, off)
				expose(sym.Value, elf.ST_TYPE(sym.Info) == indirectFunction)
			}
		case elf.SHT_RELA:
			for off := range s.records(relaSize) {
				r := record[elf.Rela64](&p.source, off)
				var sym elf.Sym64
				if index := uint64(elf.R_SYM64(r.Info)); index != 0 {
					sym = record[elf.Sym64](&p.source, linked.from(index*elf.Sym64Size).start)
				}
				kind := elf.R_PPC64(elf.R_TYPE64(r.Info))
				if r.Off-p.opd.addr >= p.opd.size() {
					expose(sym.Value+uint64(r.Addend), kind == jumpIRelative || kind == elf.R_PPC64_IRELATIVE)
				}
				if kind == elf.R_PPC64_ADDR64 && uint64(linked.link) < uint64(len(p.sections)) &&
					p.text(p.sections[linked.link].from(uint64(sym.Name)), 0) == "_rtld_global_ro" {
					p.loader[r.Off] = address(inLoader, uint64(r.Addend))
				}
			}
		}
	}
	return resolvers
}

// findPointers exposes the code that any other loaded bytes may point to.
func (p *program) findPointers() {
	for _, s := range p.sections {
		if s.flags&elf.SHF_ALLOC == 0 || s.extent == p.opd || s.kind == elf.SHT_RELA || s.kind == elf.SHT_DYNSYM {
			continue
		}
		// In a file that can move, only a relocation makes a pointer in a part that is read-only or not aligned.
		if !p.isFixed() && s.flags&elf.SHF_WRITE == 0 {
			continue
		}
		var last uint64 // eight bytes
		for off := s.start; off < s.end; {
			page := slices.Clone(p.from(off))
			for _, b := range page[:min(uint64(len(page)), s.end-off)] {
				last, off = last<<8|uint64(b), off+1
				if last%4 == 0 && (p.isFixed() && !s.isCode() || (s.addr+off-s.start)%8 == 0) {
					if to, ok := p.codeAt(last); ok {
						p.exposed = append(p.exposed, to)
					}
				}
			}
		}
	}
}
