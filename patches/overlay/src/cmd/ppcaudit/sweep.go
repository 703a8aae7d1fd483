// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file tells instructions from the data that compilers and linkers put
// among them. A word is an instruction unless it fits one of their patterns.

import "iter"

const (
	blr     = 0x4e800020
	bctr    = 0x4e800420
	bclNext = 0x429f0005 // bcl 20,31,.+4, which reads the PC
)

const longestInstruction = 8

// isPrefix reports whether word is the first half of an eight-byte instruction.
func isPrefix(word uint32) bool { return word>>26 == 1 }

// instructions yields the offset of each instruction in c.
func (im *image) instructions(c extent) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		next := im.symbolAfter(max(c.start, 1) - 1)
		for off := c.start; off < c.end; {
			// No pattern may run on into the next function.
			limit, resume := c.end, off
			for ; next < len(im.symbols) && im.symbols[next].start <= off; next++ {
				if s := im.symbols[next]; s.isData {
					resume = max(resume, min(s.end, c.end))
				}
			}
			if next < len(im.symbols) {
				limit = min(limit, im.symbols[next].start)
			}

			switch word := im.word(off); {
			case resume > off:
				resume = min(resume, limit)
			case word == 0:
				resume = min(im.afterZero(off), limit)
			case word>>26 == 0:
				resume = off + 4 // no processor has such an instruction
			case !yield(off):
				return
			case word == bctr:
				resume = im.afterJumpTable(off+4, limit)
			case isPrefix(word) || im.isFirstCall(off):
				resume = min(off+longestInstruction, limit)
			default:
				resume = off + 4
			}
			off += (resume - off + 3) &^ 3
		}
	}
}

// isFirstCall reports whether off holds the call that ends musl's entry code,
// after it has made a frame with no parent. The call never returns, and the next
// word is the distance to the dynamic section.
func (im *image) isFirstCall(off uint64) bool {
	const (
		bl, blMask = 0x48000001, 0xfc000003
		rootFrame  = 0xf801ffe1_7c0803a6 // stdu 0,-32(1); mtlr 0
	)
	return im.word(off)&blMask == bl && im.doubleword(off-8) == rootFrame
}

// afterJumpTable returns the end of the table, if any, that GCC puts after the
// bctr of a switch. Its entries are distances within one function.
func (im *image) afterJumpTable(off, limit uint64) uint64 {
	const reach = 1 << 20
	for ; off < limit; off += 4 {
		if d := int32(im.word(off)); d == 0 || d%4 != 0 || d < -reach || d > reach {
			break
		}
	}
	return off
}

// afterZero returns the end of the data that starts with the zero word at off.
func (im *image) afterZero(off uint64) uint64 {
	// The linker puts the distance to the PLT before the code that resolves it.
	if im.word(off+12) == bclNext {
		return off + 8
	}
	if end, ok := im.afterTraceback(off); ok {
		return end
	}
	// Go assembly spells an ELFv1 descriptor as an address in the text.
	if _, ok := im.offsetOf(im.doubleword(off)); ok && im.word(off+4)%4 == 0 {
		return off + 8
	}
	return off + 4
}

// afterTraceback returns the end of the traceback table at off, if there is one.
// It follows a function as a zero word, eight bytes of flags and counts, and
// the optional fields that they announce.
func (im *image) afterTraceback(off uint64) (end uint64, ok bool) {
	const (
		lastLanguage = 14      // the version, in the byte above, is zero
		hasOffset    = 1 << 13 // in flags
		hasName      = 1 << 6
		usesAlloca   = 1 << 5
		parameters   = 0xfffe // in counts
	)
	flags, counts := im.word(off+4), im.word(off+8)
	end = off + 12
	switch {
	case flags>>16 > lastLanguage:
		return 0, false
	case flags == 0:
		// This may also be padding before an instruction.
		return end, counts&parameters == 0
	case flags&hasOffset == 0:
		return end, true
	}
	if counts&parameters != 0 {
		end += 4
	}
	if size := uint64(im.word(end)); size%4 != 0 || size > off {
		return 0, false
	}
	end += 4
	if flags&hasName != 0 {
		end += 2 + uint64(im.word(end)>>16)
	}
	if flags&usesAlloca != 0 {
		end++
	}
	return end, true
}
