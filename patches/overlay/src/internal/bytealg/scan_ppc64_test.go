// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package bytealg_test

import (
	"cmp"
	"internal/bytealg"
	"internal/guardtest"
	"math/rand/v2"
	"testing"
	"unsafe"
)

func str(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// spots returns some indexes below n: both ends, near both ends, and anywhere.
func spots(r *rand.Rand, n int) []int {
	if n == 0 {
		return nil
	}
	near := r.IntN(min(n, 32))
	return []int{0, near, r.IntN(n), r.IntN(n), n - 1 - near, n - 1}
}

func TestPPCCompare(t *testing.T) {
	r, data := guardtest.Seeded(), guardtest.Noise()
	memA, memB := guardtest.Bytes(t, guardtest.Size), guardtest.Bytes(t, guardtest.Size)
	guardtest.PlainCopy(memA, data)
	for sa := range guardtest.Spans(r) {
		for _, sb := range guardtest.Partners(r, sa) {
			a, b := sa.Of(memA), sb.Of(memB)
			check := func(a, b []byte, want int, what string, at int) {
				got := [...]int{bytealg.Compare(a, b), -bytealg.Compare(b, a), bytealg.CompareString(str(a), str(b))}
				if equal := str(a) == str(b); got != [...]int{want, want, want} || equal != (want == 0) {
					t.Fatalf("%+v and %+v, %s %d: order %d, equal %t; want %d", sa, sb, what, at, got, equal, want)
				}
			}
			guardtest.PlainCopy(b, a)
			check(a, b, 0, "equal for", len(a))
			for _, i := range spots(r, len(a)) {
				// A later difference, of either order, must not count.
				j := i + r.IntN(min(len(a)-i, 24))
				b[j] = ^b[j]
				b[i] = a[i] ^ 1<<r.IntN(8)
				check(a, b, cmp.Compare(a[i], b[i]), "differing at", i)
				b[i], b[j] = a[i], a[j]
			}
			if len(a) > 0 {
				cut := r.IntN(len(a))
				check(a, b[:cut], +1, "cut to", cut)
				check(a, a[:cut], +1, "itself cut to", cut)
			}
		}
	}
}

// Arrays in an interface are compared by memequal_varlen.
func TestPPCEqualVarlen(t *testing.T) {
	var a [100]byte
	for i := range a {
		b := a
		if !equalAny(a, b) {
			t.Fatal("equal arrays differ")
		}
		if b[i]++; equalAny(a, b) {
			t.Fatalf("missed a difference at %d", i)
		}
	}
}

//go:noinline
func equalAny(a, b any) bool { return a == b }

// surround fills s with bytes that are one bit away from c, which is what trips
// word arithmetic, and the bytes around s with c itself.
func surround(mem, data []byte, s guardtest.Span, c byte) []byte {
	near := s.Around().Of(mem)
	for i := range near {
		near[i] = c
	}
	b := s.Of(mem)
	for i := range b {
		b[i] = c ^ 1<<(data[i]%8)
	}
	return b
}

func TestPPCIndexByte(t *testing.T) {
	r, data, mem := guardtest.Seeded(), guardtest.Noise(), guardtest.Bytes(t, guardtest.Size)
	for s := range guardtest.Spans(r) {
		c := byte(r.Uint32())
		b := surround(mem, data, s, c)
		check := func(want int) {
			if x, y := bytealg.IndexByte(b, c), bytealg.IndexByteString(str(b), c); x != want || y != want {
				t.Fatalf("%#x in %+v: got %d and %d, want %d", c, s, x, y, want)
			}
		}
		check(-1)
		first := len(b)
		for first > 0 {
			first -= 1 + r.IntN(min(first, 8+len(b)/16))
			b[first] = c
			check(first)
		}
	}
}

func TestPPCCount(t *testing.T) {
	r, data, mem := guardtest.Seeded(), guardtest.Noise(), guardtest.Bytes(t, guardtest.Size)
	check := func(b []byte, c byte, where any) {
		want := 0
		for _, x := range b {
			if x == c {
				want++
			}
		}
		if x, y := bytealg.Count(b, c), bytealg.CountString(str(b), c); x != want || y != want {
			t.Fatalf("%#x in %+v: got %d and %d, want %d", c, where, x, y, want)
		}
	}
	for s := range guardtest.Spans(r) {
		c := byte(r.Uint32())
		b := surround(mem, data, s, c)
		for _, i := range spots(r, len(b)) {
			b[i] = c
		}
		check(b, c, s)
		check(b, c^1, s)
	}
	// The vector code takes 256 KB at a time.
	const piece = 1 << 18
	full := guardtest.Bytes(t, 3*piece)
	for _, n := range []int{piece, piece + 1, piece + 9, 2*piece + 100, 3 * piece} {
		check(full[len(full)-n:], 0, n)
	}
}

func plainIndex(s, needle []byte) int {
	for i := 0; i+len(needle) <= len(s); i++ {
		j := 0
		for j < len(needle) && s[i+j] == needle[j] {
			j++
		}
		if j == len(needle) {
			return i
		}
	}
	return -1
}

func TestPPCIndex(t *testing.T) {
	r, data := guardtest.Seeded(), guardtest.Noise()
	mem, needles := guardtest.Bytes(t, guardtest.Size), guardtest.Bytes(t, guardtest.Size)
	for s := range guardtest.Spans(r) {
		// Few letters make many candidates, and many letters few.
		letters := [...]byte{1, 3, 15, 255}[r.IntN(4)]
		near := s.Around().Of(mem)
		for i, x := range data[r.IntN(1000):][:len(near)] {
			near[i] = x & letters
		}
		b := s.Of(mem)
		check := func(needle []byte) {
			want := plainIndex(b, needle)
			if x, y := bytealg.Index(b, needle), bytealg.IndexString(str(b), str(needle)); x != want || y != want {
				t.Fatalf("%x in %+v: got %d and %d, want %d", needle, s, x, y, want)
			}
		}
		for _, limit := range [...]int{8, bytealg.MaxLen} {
			m := 2 + r.IntN(limit-1)
			needle := guardtest.Edges(m, 0)[r.IntN(2)].Of(needles)
			// Take needles from inside, from the end and from just outside.
			last := s.Off + s.Len - m
			for _, from := range [...]int{s.Off - 1, s.Off + r.IntN(s.Len+1), last, last + 1} {
				if from >= 0 && from+m <= guardtest.Size {
					guardtest.PlainCopy(needle, mem[from:from+m])
					check(needle)
				}
			}
			needle[r.IntN(m)] ^= 0x80
			check(needle)
		}
	}
}
