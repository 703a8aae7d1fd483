// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file reads an ELF file's headers. Package debug/elf would load whole
// tables, of whatever size a damaged file claims for them.

import (
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"internal/buildcfg"
	"io"
	"slices"
	"unsafe"
)

// An image is an ELF file whose headers are sound. Places in it are file
// offsets, since the sections of an object file have no addresses.
type image struct {
	source
	header   elf.Header64
	loads    []segment
	notes    []extent
	sections []section
	layout   []extent // the headers and sections, in order
	code     []extent // what is executable
	symbols  []symbol // sorted by start
}

type segment struct {
	extent
	flags   elf.ProgFlag
	partial bool // it is larger in memory
}

type section struct {
	extent       // empty if it takes no room in the file
	name, link   uint32
	kind         elf.SectionType
	flags        elf.SectionFlag
	sizeInMemory uint64
}

func (s section) isCode() bool { return s.flags&elf.SHF_EXECINSTR != 0 }

// These bound the work that a false count can cause. Linux itself loads no file with more segments.
const (
	maxSegments = 64 << 10 / unsafe.Sizeof(elf.Prog64{})
	maxSections = 1 << 20
)

var errTruncated = errors.New("truncated ELF file")

func damaged(format string, args ...any) error {
	return fmt.Errorf("damaged ELF file: "+format, args...)
}

func parse(r io.ReaderAt, size uint64) (*image, error) {
	im := &image{source: source{r: r, size: size}}
	for _, step := range []func() error{im.readHeader, im.readSegments, im.readSections, im.readSymbols, im.findCode} {
		if err := step(); err != nil || im.err != nil {
			return nil, cmp.Or(im.err, err)
		}
	}
	return im, nil
}

func (im *image) readHeader() error {
	h := record[elf.Header64](&im.source, 0)
	class, order := elf.Class(h.Ident[elf.EI_CLASS]), elf.Data(h.Ident[elf.EI_DATA])
	switch {
	case string(h.Ident[:len(elf.ELFMAG)]) != elf.ELFMAG:
		return errors.New("not an ELF file")
	case !im.holds(0, uint64(unsafe.Sizeof(h))):
		return errTruncated
	case class != elf.ELFCLASS64 || order != elf.ELFDATA2MSB:
		return fmt.Errorf("not for big-endian ppc64, but %v, %v", class, order)
	case elf.Machine(h.Machine) != elf.EM_PPC64:
		return fmt.Errorf("not for big-endian ppc64, but %v", elf.Machine(h.Machine))
	case !slices.Contains([]elf.Type{elf.ET_REL, elf.ET_EXEC, elf.ET_DYN}, elf.Type(h.Type)):
		return fmt.Errorf("not an executable, a library or an object, but %v", elf.Type(h.Type))
	}
	im.header, im.layout = h, []extent{{end: uint64(unsafe.Sizeof(h))}}
	return nil
}

// headers reads one of the two tables that the ELF header describes.
func headers[T any](im *image, what string, off uint64, each uint16, count, limit uint64) ([]T, error) {
	size := uint64(unsafe.Sizeof(*new(T)))
	switch {
	case count == 0:
		return nil, nil
	case count > limit || uint64(each) != size:
		return nil, damaged("%d %s headers of %d bytes", count, what, each)
	case !im.holds(off, count*size):
		return nil, errTruncated
	}
	table := extent{start: off, end: off + count*size}
	im.layout = append(im.layout, table)
	list := make([]T, 0, count)
	for off := range table.records(size) {
		list = append(list, record[T](&im.source, off))
	}
	return list, nil
}

// inOrder sorts the extents that are not empty, and reports whether they are disjoint.
func inOrder(list []extent) ([]extent, bool) {
	list = slices.DeleteFunc(list, func(e extent) bool { return e.size() == 0 })
	slices.SortFunc(list, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(list); i++ {
		if list[i].start < list[i-1].end {
			return nil, false
		}
	}
	return list, true
}

func (im *image) readSegments() error {
	h := im.header
	progs, err := headers[elf.Prog64](im, "program", h.Phoff, h.Phentsize, uint64(h.Phnum), uint64(maxSegments))
	if err != nil {
		return err
	}
	var loaded []extent
	for _, p := range progs {
		if !im.holds(p.Off, p.Filesz) {
			return errTruncated
		}
		switch e := (extent{p.Off, p.Off + p.Filesz, p.Vaddr}); elf.ProgType(p.Type) {
		case elf.PT_LOAD:
			if p.Filesz > p.Memsz {
				return damaged("a segment is larger in the file than in memory")
			}
			im.loads, loaded = append(im.loads, segment{e, elf.ProgFlag(p.Flags), p.Memsz > p.Filesz}), append(loaded, e)
		case elf.PT_NOTE:
			im.notes = append(im.notes, e)
		}
	}
	if _, disjoint := inOrder(loaded); !disjoint {
		return damaged("segments overlap")
	}
	return nil
}

func (im *image) readSections() error {
	h := im.header
	count := uint64(h.Shnum)
	if count == 0 && h.Shoff != 0 {
		// A count too large for the ELF header is in the first section's.
		count = max(1, record[elf.Section64](&im.source, h.Shoff).Size)
	}
	list, err := headers[elf.Section64](im, "section", h.Shoff, h.Shentsize, count, maxSections)
	if err != nil {
		return err
	}
	im.sections = make([]section, len(list))
	for i, s := range list {
		kind, size := elf.SectionType(s.Type), s.Size
		if kind == elf.SHT_NULL || kind == elf.SHT_NOBITS {
			size = 0
		}
		if !im.holds(s.Off, size) {
			return errTruncated
		}
		e := extent{s.Off, s.Off + size, s.Addr}
		im.sections[i], im.layout = section{e, s.Name, s.Link, kind, elf.SectionFlag(s.Flags), s.Size}, append(im.layout, e)
	}
	var disjoint bool
	if im.layout, disjoint = inOrder(im.layout); !disjoint {
		return damaged("sections overlap")
	}
	return nil
}

// isNamed reports whether s has the name.
func (im *image) isNamed(s section, name string) bool {
	names := uint32(im.header.Shstrndx)
	if elf.SectionIndex(names) == elf.SHN_XINDEX {
		names = im.sections[0].link
	}
	return uint64(names) < uint64(len(im.sections)) &&
		string(im.read(im.sections[names].from(uint64(s.name)).start, len(name)+1)) == name+"\x00"
}

// loadedAt returns the part of a segment from addr on, which is empty if the file loads nothing there.
func (im *image) loadedAt(addr uint64) extent {
	for _, p := range im.loads {
		if addr-p.addr < p.size() {
			return p.from(addr - p.addr)
		}
	}
	return extent{}
}

// offsetOf returns the place in the file that is loaded at addr.
func (im *image) offsetOf(addr uint64) (off uint64, ok bool) {
	e := im.loadedAt(addr)
	return e.start, e.size() > 0
}

// segments returns the loaded parts of the file that have the permission.
func (im *image) segments(flag elf.ProgFlag) []segment {
	return slices.DeleteFunc(slices.Clone(im.loads), func(p segment) bool { return p.flags&flag == 0 })
}

// builtFor returns the CPU that the file's Go build information names, or nil.
// Package debug/buildinfo would need the section headers.
func (im *image) builtFor() *buildcfg.PPCCPU {
	for _, p := range im.segments(elf.PF_W) {
		if value := im.after(im.after(p.extent, "\xff Go buildinf:"), "\nbuild\tGOPPC64="); value.size() > 0 {
			return buildcfg.LookupPPC(im.text(value, '\n'))
		}
	}
	return nil
}
