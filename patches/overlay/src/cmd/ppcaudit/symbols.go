// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"bytes"
	"cmp"
	"debug/elf"
	"debug/gosym"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
)

// A symbol is a named range of the file.
type symbol struct {
	start, end uint64
	name       string
	isData     bool
}

// readSymbols takes names from the symbol table or, in a stripped file, from
// the dynamic symbols and Go's function table. Names are a help, not a need, so
// a table that is missing or damaged is passed over.
func (im *image) readSymbols() {
	syms, _ := im.elf.Symbols()
	if len(syms) == 0 {
		syms, _ = im.elf.DynamicSymbols()
		im.readGoFunctions()
	}
	for _, s := range syms {
		kind := elf.ST_TYPE(s.Info)
		if s.Size == 0 || kind == elf.STT_TLS || s.Section == elf.SHN_UNDEF || int(s.Section) >= len(im.elf.Sections) {
			continue
		}
		section := im.elf.Sections[s.Section]
		start, isCode := section.Offset+(s.Value-section.Addr), section.Flags&elf.SHF_EXECINSTR != 0
		if section.Name == ".opd" {
			// An ELFv1 function's symbol is a descriptor, which starts with the entry point.
			start, isCode = im.offsetOf(im.doubleword(start))
		}
		if isCode {
			im.symbols = append(im.symbols, symbol{start, start + s.Size, strings.TrimSuffix(s.Name, ".abi0"), kind == elf.STT_OBJECT})
		}
	}
	slices.SortStableFunc(im.symbols, func(a, b symbol) int { return cmp.Compare(a.start, b.start) })
}

// readGoFunctions finds Go's function table by its header, which works without
// section names. The table counts from runtime.text, which it does not record.
func (im *image) readGoFunctions() {
	const header = "\xff\xff\xff\xf1\x00\x00\x04\x08" // magic, padding, instruction size, pointer size
	for _, p := range im.elf.Progs {
		if p.Type != elf.PT_LOAD {
			continue
		}
		segment := im.contents(p)
		for at := 0; ; at += len(header) {
			i := bytes.Index(segment[at:], []byte(header))
			if i < 0 {
				break
			}
			at += i
			if text, ok := im.goTextAddress(p.Off+uint64(at), p.Vaddr+uint64(at)); ok {
				im.addGoFunctions(gosym.NewLineTable(segment[at:], text))
				return
			}
		}
	}
}

// goTextAddress reads runtime.text from the runtime.moduledata that points to
// the function table at the given offset and address. A table that merely lies
// in an embedded file has none.
func (im *image) goTextAddress(tableOff, tableAddr uint64) (addr uint64, ok bool) {
	const (
		funcnameOffset = 32  // in runtime.pcHeader
		text           = 176 // in runtime.moduledata
	)
	// A moduledata starts with the addresses of the table and of its names.
	start := binary.BigEndian.AppendUint64(nil, tableAddr)
	start = binary.BigEndian.AppendUint64(start, tableAddr+im.doubleword(tableOff+funcnameOffset))
	module := bytes.LastIndex(im.data, start)
	if module < 0 {
		return 0, false
	}
	return im.doubleword(uint64(module) + text), true
}

func (im *image) addGoFunctions(lines *gosym.LineTable) {
	table, err := gosym.NewTable(nil, lines)
	if err != nil {
		return
	}
	for _, f := range table.Funcs {
		if start, ok := im.offsetOf(f.Entry); ok {
			im.symbols = append(im.symbols, symbol{start: start, end: start + (f.End - f.Entry), name: f.Name})
		}
	}
}

// symbolAfter returns the index of the first symbol that starts after off.
func (im *image) symbolAfter(off uint64) int {
	return sort.Search(len(im.symbols), func(i int) bool { return im.symbols[i].start > off })
}

// functionAt names the function that holds off, or returns "".
func (im *image) functionAt(off uint64) string {
	if i := im.symbolAfter(off) - 1; i >= 0 && off < im.symbols[i].end {
		return im.symbols[i].name
	}
	return ""
}
