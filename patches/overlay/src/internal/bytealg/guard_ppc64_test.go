// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package bytealg_test

import (
	"iter"
	"math/rand/v2"
	"syscall"
	"testing"
)

const (
	smallMax = 300     // past every short size class, and two rounds of each main loop
	largeMax = 1 << 16 // a multiple of every page size
)

// guarded returns size bytes that lie between two unmapped pages.
func guarded(t *testing.T, size int) []byte {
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

// A span is a place in largeMax guarded bytes.
type span struct{ off, n int }

func (s span) of(mem []byte) []byte { return mem[s.off : s.off+s.n] }

// around returns s with up to 32 more bytes on each side.
func (s span) around() span {
	off := max(s.off-32, 0)
	return span{off, min(s.off+s.n+32, largeMax) - off}
}

// edges returns the two spans of n bytes that lie gap bytes from a guard page.
func edges(n, gap int) [2]span {
	return [2]span{{gap, n}, {largeMax - gap - n, n}}
}

// spans yields every small length at every alignment beside each guard page,
// and then some larger ones.
func spans(r *rand.Rand) iter.Seq[span] {
	return func(yield func(span) bool) {
		both := func(n, gap int) bool {
			e := edges(n, gap)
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
			if !both(smallMax+r.IntN(largeMax/2>>(i%8)), i%16) {
				return
			}
		}
	}
}

// partners returns places for the second operand of s: one aligned as s is,
// one at random, and one touching each guard page.
func partners(r *rand.Rand, s span) [4]span {
	e := edges(s.n, 0)
	return [4]span{s, edges(s.n, r.IntN(16))[r.IntN(2)], e[0], e[1]}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// noise returns largeMax seeded random bytes.
func noise() []byte {
	b := make([]byte, largeMax)
	rand.NewChaCha8([32]byte{}).Read(b)
	return b
}

// plainCopy is copy without the routine under test.
func plainCopy(dst, src []byte) {
	//lint:ignore S1001 copy is what is being tested
	for i := range src {
		dst[i] = src[i]
	}
}
