// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file finds the code, and refuses a file that may run other code than that.

import (
	"cmd/internal/obj/ppc64"
	"debug/elf"
	"errors"
	"slices"
	"sort"
)

var (
	errNoCode      = errors.New("ELF file holds no code")
	errCodeLeftOut = errors.New("ELF file describes code that it does not hold, as a file of debugging information does")
)

func (im *image) findCode() error {
	linked := elf.Type(im.header.Type) != elf.ET_REL
	for _, s := range im.sections {
		switch {
		case !s.isCode() || s.sizeInMemory == 0:
		case s.size() == 0:
			return errCodeLeftOut
		case s.flags&elf.SHF_COMPRESSED != 0:
			return errors.New("ELF file holds compressed code")
		case linked && s.flags&elf.SHF_ALLOC != 0 && im.loadedAt(s.addr).start != s.start:
			return damaged("the code at %#x is not what is loaded there", s.addr)
		default:
			im.code = append(im.code, extent{s.start, s.start + s.size()&^3, s.addr})
		}
	}
	bySections := len(im.code) > 0
	for _, p := range im.segments(elf.PF_X) {
		switch {
		case bySections:
			if err := im.checkGaps(p.extent); err != nil {
				return err
			}
		case p.partial && p.flags&elf.PF_W == 0:
			return errCodeLeftOut
		default:
			// With no sections to go by, as after sstrip, the segments must do.
			im.code = append(im.code, im.codeIn(p.extent))
		}
	}
	if !slices.ContainsFunc(im.code, func(c extent) bool { return c.size() > 0 }) {
		return errNoCode
	}
	if entry := im.entry(); linked && im.header.Entry != 0 && !slices.ContainsFunc(im.code, func(c extent) bool { return c.contains(entry) }) {
		return damaged("its entry point %#x is outside its code", im.header.Entry)
	}
	return nil
}

// entry returns the place of the first instruction to run, or one outside the file.
func (im *image) entry() uint64 {
	off, ok := im.offsetOf(im.header.Entry)
	if ok && im.word(off)>>26 == 0 {
		// That is no instruction, but an ELFv1 descriptor, which starts with the address of one.
		off, ok = im.offsetOf(im.doubleword(off))
	}
	if !ok || im.header.Entry == 0 {
		return im.size
	}
	return off
}

// returnsIn returns the range from the first return in e to the end of the
// last. If there is none, that is the empty range at the end of e.
func (im *image) returnsIn(e extent) (start, end uint64) {
	start = e.start + e.size()&^3
	end = start
	for off := range e.records(4) {
		if w := im.word(off); w == blr || w == bctr {
			start, end = min(start, off), off+4
		}
	}
	return start, end
}

// checkGaps makes sure that only padding lies between the sections of an executable segment.
func (im *image) checkGaps(p extent) error {
	next := sort.Search(len(im.layout), func(i int) bool { return im.layout[i].end > p.start })
	for rest := p; rest.size() > 0; next++ {
		gap, resume := rest, rest.end
		if next < len(im.layout) {
			gap.end, resume = min(max(im.layout[next].start, rest.start), rest.end), im.layout[next].end
		}
		gap = gap.from(-gap.addr & 3)
		if start, end := im.returnsIn(gap); start < end {
			return damaged("no section holds the code at %#x", gap.from(start-gap.start).addr)
		}
		rest = rest.from(resume - rest.start)
	}
	return nil
}

// codeIn estimates where the code lies in an executable segment, which may
// also hold headers and constants. The estimate runs from the function with the
// first return to the last return, and takes in the entry point and every Go function.
func (im *image) codeIn(p extent) extent {
	floor := p.start
	start, end := im.returnsIn(p)
	for _, note := range im.notes {
		if note.end <= start {
			floor = max(floor, note.end)
		}
	}
	for start >= floor+4 && im.symbolAt(start) == nil && im.word(start) != 0 && ppc64.Mnemonic(im.word(start-4)) != "" {
		start -= 4
	}
	for _, s := range append(slices.Clip(im.symbols), symbol{start: im.entry(), end: im.entry() + 4}) {
		if floor <= s.start && s.start < s.end && s.end <= p.end && (s.start|s.end)%4 == floor%4 {
			start, end = min(start, s.start), max(end, s.end)
		}
	}
	return extent{start, end, p.addr + (start - p.start)}
}
