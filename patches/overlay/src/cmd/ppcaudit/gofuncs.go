// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file reads Go's function table. Package debug/gosym would allocate by
// the count in its header, and needs section names to find it.

import "debug/elf"

const (
	// A runtime.pcHeader starts with a magic number, padding, and the sizes of an instruction and a pointer.
	goTableMagic = 0xfffffff1_0000_04_08

	// Offsets in runtime.pcHeader.
	goTableCount = 8
	goTableNames = 32
	goTableFuncs = 64

	// Offsets in runtime.moduledata.
	goModuleNames = 8
	goModuleCount = 136 // len(ftab), which has one more entry for the end of the text
	goModuleText  = 176
)

// readGoFunctions looks for a runtime.moduledata, which starts with the addresses
// of the table and of the names that follow its header. A table that merely lies
// in an embedded file has none.
func (im *image) readGoFunctions() error {
	const longestHeader = 256
	for _, p := range im.segments(elf.PF_W) {
		for module := range p.from(-p.addr & 7).records(8) {
			addr := im.doubleword(module)
			names := im.doubleword(module+goModuleNames) - addr
			if names <= goTableFuncs || names > longestHeader {
				continue
			}
			if table := im.loadedAt(addr); im.doubleword(table.start) == goTableMagic && im.doubleword(table.start+goTableNames) == names {
				return im.addGoFunctions(table, module)
			}
		}
	}
	return nil
}

func (im *image) addGoFunctions(table extent, module uint64) error {
	// An entry is the function's distance from runtime.text, and that of its
	// runtime._func from the first entry. A _func repeats the former, and then
	// locates the name.
	const entrySize = 8
	count, text := im.doubleword(table.start+goTableCount), im.doubleword(module+goModuleText)
	names, entries := table.from(im.doubleword(table.start+goTableNames)), table.from(im.doubleword(table.start+goTableFuncs))
	if count+1 != im.doubleword(module+goModuleCount) || count >= entries.size()/entrySize {
		return damaged("Go's function table has a false count, %d", count)
	}
	for i := range count {
		entry := entries.start + i*entrySize
		pc, nextPC, info := im.word(entry), im.word(entry+entrySize), entries.from(uint64(im.word(entry+4)))
		name := names.from(uint64(im.word(info.start + 4)))
		if nextPC < pc || info.start <= entry+entrySize || im.word(info.start) != pc || name.size() == 0 {
			return damaged("entry %d of Go's function table is false", i)
		}
		if start, ok := im.offsetOf(text + uint64(pc)); ok {
			im.symbols = append(im.symbols, symbol{start: start, end: start + uint64(nextPC-pc), name: name})
		}
	}
	return nil
}
