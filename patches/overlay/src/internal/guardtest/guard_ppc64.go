// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

// Package guardtest places the operands of byte routines beside unmapped pages,
// for the tests of the assembly for GOPPC CPUs.
package guardtest

import (
	"iter"
	"math/rand/v2"
	"syscall"
	"testing"
)

// Size is how many bytes the spans lie in. It is a multiple of every page size.
const Size = 1 << 16

// smallMax is past every short size class, and two rounds of each main loop.
const smallMax = 300

// Bytes returns size bytes that lie between two unmapped pages. The size is a
// multiple of Size.
func Bytes(t *testing.T, size int) []byte {
	page := syscall.Getpagesize()
	mem, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { syscall.Munmap(mem) })
	mem = mem[page : page+size : page+size]
	if err := syscall.Mprotect(mem, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return mem
}

// A Span is a place in Size guarded bytes.
type Span struct{ Off, Len int }

// Of returns the bytes of mem at s.
func (s Span) Of(mem []byte) []byte { return mem[s.Off : s.Off+s.Len] }

// Around returns s with up to 32 more bytes on each side.
func (s Span) Around() Span {
	off := max(s.Off-32, 0)
	return Span{off, min(s.Off+s.Len+32, Size) - off}
}

// Edges returns the two spans of n bytes that lie gap bytes from a guard page.
func Edges(n, gap int) [2]Span {
	return [2]Span{{gap, n}, {Size - gap - n, n}}
}

// Spans yields every small length at every alignment beside each guard page,
// and then some larger ones.
func Spans(r *rand.Rand) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		both := func(n, gap int) bool {
			e := Edges(n, gap)
			return yield(e[0]) && yield(e[1])
		}
		for n := range smallMax {
			for gap := range 16 {
				if !both(n, gap) {
					return
				}
			}
		}
		// Comparison changes its path once more, at 512 bytes.
		for n := smallMax; n < 600; n++ {
			if !both(n, r.IntN(16)) {
				return
			}
		}
		for i := range 64 {
			if !both(smallMax+r.IntN(Size/2>>(i%8)), i%16) {
				return
			}
		}
	}
}

// Partners returns places for the second operand of s: one aligned as s is,
// one at random, and one touching each guard page.
func Partners(r *rand.Rand, s Span) [4]Span {
	e := Edges(s.Len, 0)
	return [4]Span{s, Edges(s.Len, r.IntN(16))[r.IntN(2)], e[0], e[1]}
}

// Seeded returns the same source of numbers each time.
func Seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// Noise returns Size seeded random bytes.
func Noise() []byte {
	b := make([]byte, Size)
	rand.NewChaCha8([32]byte{}).Read(b)
	return b
}

// PlainCopy is copy without the routine under test.
func PlainCopy(dst, src []byte) {
	//lint:ignore S1001 copy is what is being tested
	for i := range src {
		dst[i] = src[i]
	}
}
