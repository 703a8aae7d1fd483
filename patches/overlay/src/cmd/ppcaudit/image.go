// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"bytes"
	"cmd/internal/obj/ppc64"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"internal/buildcfg"
	"io"
	"os"
)

// An image is an ELF file in memory. Places in it are file offsets, since the
// sections of an object file have no addresses.
type image struct {
	data    []byte
	elf     *elf.File
	code    []extent // what is executable
	symbols []symbol // sorted by start
}

// An extent is a range of the file, and the address that it is loaded at.
type extent struct {
	start, end uint64
	addr       uint64
}

var errTruncated = errors.New("truncated ELF file")

func open(file string) (*image, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	im, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %v", file, err)
	}
	return im, nil
}

func parse(data []byte) (*image, error) {
	if !bytes.HasPrefix(data, []byte(elf.ELFMAG)) {
		return nil, errors.New("not an ELF file")
	}
	f, err := elf.NewFile(bytes.NewReader(data))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errTruncated
	} else if err != nil {
		return nil, err
	}
	if f.Machine != elf.EM_PPC64 || f.Class != elf.ELFCLASS64 || f.Data != elf.ELFDATA2MSB {
		return nil, fmt.Errorf("not for big-endian ppc64, but %v, %v", f.Machine, f.Data)
	}

	im := &image{data: data, elf: f}
	for _, p := range f.Progs {
		if !im.holds(p.Off, p.Filesz) {
			return nil, errTruncated
		}
	}
	im.readSymbols()
	for _, s := range f.Sections {
		if s.Type == elf.SHT_PROGBITS && s.Flags&elf.SHF_EXECINSTR != 0 {
			if !im.holds(s.Offset, s.FileSize) {
				return nil, errTruncated
			}
			im.code = append(im.code, extent{s.Offset, s.Offset + s.FileSize&^3, s.Addr})
		}
	}
	// With no sections to go by, as after sstrip, the segments must do.
	if len(im.code) == 0 {
		for _, p := range f.Progs {
			if p.Type == elf.PT_LOAD && p.Flags&elf.PF_X != 0 && p.Filesz > 0 {
				im.code = append(im.code, im.codeIn(p))
			}
		}
	}
	if len(im.code) == 0 && f.Type != elf.ET_REL {
		return nil, errors.New("ELF file holds no code")
	}
	return im, nil
}

// codeIn estimates where the code lies in an executable segment, which may
// also hold headers and constants. The estimate runs from the function with the
// first return to the last return, and takes in every Go function.
func (im *image) codeIn(p *elf.Prog) extent {
	floor, limit := p.Off, p.Off+p.Filesz&^3
	start, end := limit, floor
	for off := floor; off < limit; off += 4 {
		if w := im.word(off); w == blr || w == bctr {
			start, end = min(start, off), off+4
		}
	}
	if start == limit {
		end = limit // no return at all: the code can only be the segment's tail
	}
	for _, note := range im.elf.Progs {
		if noteEnd := note.Off + note.Filesz; note.Type == elf.PT_NOTE && noteEnd <= start {
			floor = max(floor, noteEnd)
		}
	}
	for start >= floor+4 && im.functionAt(start) == "" && im.word(start) != 0 && ppc64.Mnemonic(im.word(start-4)) != "" {
		start -= 4
	}
	for _, s := range im.symbols {
		if floor <= s.start && s.start < s.end && s.end <= limit && (s.start|s.end)%4 == floor%4 {
			start, end = min(start, s.start), max(end, s.end)
		}
	}
	return extent{start, end, p.Vaddr + (start - p.Off)}
}

// holds reports whether the file has size bytes at off.
func (im *image) holds(off, size uint64) bool {
	return size == 0 || off <= uint64(len(im.data)) && size <= uint64(len(im.data))-off
}

func (im *image) contents(p *elf.Prog) []byte {
	if p.Filesz == 0 {
		return nil
	}
	return im.data[p.Off:][:p.Filesz]
}

// word returns the word at off, or zero beyond the end of the file.
func (im *image) word(off uint64) uint32 {
	if !im.holds(off, 4) {
		return 0
	}
	return binary.BigEndian.Uint32(im.data[off:])
}

func (im *image) doubleword(off uint64) uint64 {
	return uint64(im.word(off))<<32 | uint64(im.word(off+4))
}

// offsetOf returns the place in the file that is loaded at addr.
func (im *image) offsetOf(addr uint64) (off uint64, ok bool) {
	for _, p := range im.elf.Progs {
		if p.Type == elf.PT_LOAD && addr-p.Vaddr < p.Filesz {
			return p.Off + (addr - p.Vaddr), true
		}
	}
	return 0, false
}

// builtFor returns the CPU that the file's Go build information names, or nil.
// Package debug/buildinfo would need the section headers.
func (im *image) builtFor() *buildcfg.PPCCPU {
	for _, p := range im.elf.Progs {
		if p.Type != elf.PT_LOAD || p.Flags&elf.PF_W == 0 {
			continue
		}
		_, info, _ := bytes.Cut(im.contents(p), []byte("\xff Go buildinf:"))
		if _, value, ok := bytes.Cut(info, []byte("\nbuild\tGOPPC64=")); ok {
			name, _, _ := bytes.Cut(value, []byte("\n"))
			return buildcfg.LookupPPC(string(name))
		}
	}
	return nil
}
