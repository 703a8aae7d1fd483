// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmp"
	"debug/elf"
	"slices"
	"sort"
	"strings"
)

// A symbol is a named range of the code. The name stays in the file until it is needed.
type symbol struct {
	start, end uint64
	name       extent // from its first byte to the end of its table
	isData     bool
}

// readSymbols takes names from the symbol table or, in a stripped file, from
// the dynamic symbols and Go's function table.
func (im *image) readSymbols() error {
	err := im.readSymbolTable(elf.SHT_SYMTAB)
	if err == nil && len(im.symbols) == 0 {
		err = cmp.Or(im.readSymbolTable(elf.SHT_DYNSYM), im.readGoFunctions())
	}
	slices.SortStableFunc(im.symbols, func(a, b symbol) int { return cmp.Compare(a.start, b.start) })
	return err
}

func (im *image) readSymbolTable(kind elf.SectionType) error {
	i := slices.IndexFunc(im.sections, func(s section) bool { return s.kind == kind })
	if i < 0 {
		return nil
	}
	table := im.sections[i]
	if table.size()%elf.Sym64Size != 0 || uint64(table.link) >= uint64(len(im.sections)) {
		return damaged("its symbol table has a bad size or no names")
	}
	names := im.sections[table.link]
	descriptors := slices.IndexFunc(im.sections, func(s section) bool { return im.isNamed(s, ".opd") })
	for off := range table.records(elf.Sym64Size) {
		s := record[elf.Sym64](&im.source, off)
		kind, index := elf.ST_TYPE(s.Info), int(s.Shndx)
		if s.Size == 0 || kind == elf.STT_TLS || index == int(elf.SHN_UNDEF) || index >= min(len(im.sections), int(elf.SHN_LORESERVE)) {
			continue
		}
		if uint64(s.Name) >= names.size() {
			return damaged("a symbol's name is outside the string table")
		}
		section := im.sections[index]
		start, isCode := section.start+(s.Value-section.addr), section.isCode()
		if index == descriptors {
			// An ELFv1 function's symbol is a descriptor, which starts with the entry point.
			start, isCode = im.offsetOf(im.doubleword(start))
		}
		if isCode {
			im.symbols = append(im.symbols, symbol{start, start + s.Size, names.from(uint64(s.Name)), kind == elf.STT_OBJECT})
		}
	}
	return nil
}

// symbolAfter returns the index of the first symbol that starts after off.
func (im *image) symbolAfter(off uint64) int {
	return sort.Search(len(im.symbols), func(i int) bool { return im.symbols[i].start > off })
}

// symbolAt returns the symbol that holds off, or nil.
func (im *image) symbolAt(off uint64) *symbol {
	if i := im.symbolAfter(off) - 1; i >= 0 && off < im.symbols[i].end {
		return &im.symbols[i]
	}
	return nil
}

// functionAt names the function that holds off, or returns "".
func (im *image) functionAt(off uint64) string {
	if s := im.symbolAt(off); s != nil {
		return strings.TrimSuffix(im.text(s.name, 0), ".abi0")
	}
	return ""
}
