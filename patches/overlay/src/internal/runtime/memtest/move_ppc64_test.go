// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package memtest_test

import (
	"internal/guardtest"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"
)

// checkWrite checks that mem, which equalled old, now has want at dst and is
// unchanged around it. It makes mem equal to old again.
func checkWrite(t *testing.T, mem, old []byte, dst guardtest.Span, want []byte, from any) {
	near := dst.Around()
	for i := near.Off; i < near.Off+near.Len; i++ {
		w := old[i]
		if j := i - dst.Off; uint(j) < uint(len(want)) {
			w = want[j]
		}
		if mem[i] != w {
			t.Fatalf("writing %+v from %+v: byte %d is %#x, want %#x", dst, from, i, mem[i], w)
		}
		mem[i] = old[i]
	}
}

func TestPPCMemmove(t *testing.T) {
	r, old := guardtest.Seeded(), guardtest.Noise()
	mem, other := guardtest.Bytes(t, guardtest.Size), guardtest.Bytes(t, guardtest.Size)
	guardtest.PlainCopy(mem, old)
	for i := range other {
		other[i] = ^old[i]
	}
	for dst := range guardtest.Spans(r) {
		for _, src := range guardtest.Partners(r, dst) {
			copy(dst.Of(mem), src.Of(other))
			checkWrite(t, mem, old, dst, src.Of(other), src)
		}
	}
}

func TestPPCMemmoveOverlap(t *testing.T) {
	r, old, mem := guardtest.Seeded(), guardtest.Noise(), guardtest.Bytes(t, guardtest.Size)
	guardtest.PlainCopy(mem, old)
	move := func(dst, src guardtest.Span) {
		copy(dst.Of(mem), src.Of(mem))
		checkWrite(t, mem, old, dst, src.Of(old), src)
	}
	for s := range guardtest.Spans(r) {
		for _, distance := range [...]int{r.IntN(18), r.IntN(s.Len + 2), 16 * r.IntN(s.Len/16+1)} {
			inner := guardtest.Span{Off: s.Off + distance, Len: s.Len}
			if s.Off > 16 {
				inner.Off = s.Off - distance
			}
			if inner.Off >= 0 && inner.Off+inner.Len <= guardtest.Size {
				move(s, inner)
				move(inner, s)
			}
		}
	}
}

func TestPPCMemclr(t *testing.T) {
	old, zeros, mem := guardtest.Noise(), make([]byte, guardtest.Size), guardtest.Bytes(t, guardtest.Size)
	guardtest.PlainCopy(mem, old)
	check := func(dst guardtest.Span) {
		clear(dst.Of(mem))
		checkWrite(t, mem, old, dst, zeros[:dst.Len], "nothing")
	}
	for dst := range guardtest.Spans(guardtest.Seeded()) {
		check(dst)
	}
	// Where dcbz takes over, each end takes every place in a cache block.
	for off := 0; off < 128; off += 8 {
		for n := 480; n < 2800; n += 24 {
			check(guardtest.Span{Off: off + n%7, Len: n})
		}
	}
}

// TestPPCWholeWords watches one word, which takes every place in moves and
// clears of every size class, and must never be seen half written.
func TestPPCWholeWords(t *testing.T) {
	// A goroutine cannot be preempted inside assembly, but its thread can. So on
	// one CPU the watcher needs a thread of its own.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(max(2, runtime.NumCPU())))

	const ones, most = ^uint64(0), 64
	var src, mem [2*most + 2]uint64
	for i := range src {
		src[i] = ones
	}
	var watched atomic.Int32
	watched.Store(most)
	var changes atomic.Int32 // that the watcher has seen
	const plenty, least = 20_000, 10
	var watcher sync.WaitGroup
	watcher.Go(func() {
		var last uint64
		for at := watched.Load(); at != 0; at = watched.Load() {
			if w := atomic.LoadUint64(&mem[at]); w != last {
				if w != 0 && w != ones {
					t.Errorf("a word was seen as %#016x", w)
					changes.Store(plenty)
					return
				}
				last = w
				changes.Add(1)
			}
		}
	})
	// A watcher with a CPU of its own soon sees plenty. One that shares a CPU sees
	// at most one change in each of its turns, so the moves go on until it has had
	// some. The limits count work and not time, so a busy machine does not reach them sooner.
	const usualRounds, mostRounds = 300_000, 100_000_000
	goesOn := func(round int) bool {
		seen := changes.Load()
		return round < usualRounds && seen < plenty || round < mostRounds && seen < least
	}
	r := guardtest.Seeded()
	for i := 0; goesOn(i); i++ {
		at, n := most+i>>12&1, 1+r.IntN(most)
		watched.Store(int32(at))
		place := [...]int{0, 1 % n, r.IntN(n), n - 1}[i%4]
		part := mem[at-place:][:n]
		copy(part, src[r.IntN(2):])
		copy(part, mem[at-place+r.IntN(3)-1:])
		clear(part)
	}
	watched.Store(0)
	watcher.Wait()
	if seen := changes.Load(); seen < least {
		t.Errorf("the watcher saw the word change only %d times, so nothing was tested", seen)
	}
}

// TestPPCMovePointers rotates the only pointers to some objects while the
// collector runs. An object that it loses is soon reused, and changes.
func TestPPCMovePointers(t *testing.T) {
	type object [4]uintptr
	fresh := func() *object {
		o := new(object)
		o[3] = uintptr(unsafe.Pointer(o))
		return o
	}
	ring := make([]*object, 200)
	for i := range ring {
		ring[i] = fresh()
	}
	var cycles atomic.Int32
	const wantCycles = 20
	go func() {
		for range wantCycles {
			runtime.GC()
			cycles.Add(1)
		}
	}()
	r := guardtest.Seeded()
	for cycles.Load() < wantCycles {
		part := ring[r.IntN(2):][:1+r.IntN(len(ring)-2)]
		k := r.IntN(len(part))
		saved := append([]*object(nil), part[:k]...)
		copy(part, part[k:])
		clear(part[len(part)-k:])
		copy(part[len(part)-k:], saved)
		copy(part[1:], part)
		part[0] = fresh()
		for i, o := range ring {
			if *o != (object{3: uintptr(unsafe.Pointer(o))}) {
				t.Fatalf("ring[%d] = %p holds %#x", i, o, *o)
			}
		}
		garbage = &[4]uintptr{1, 1, 1, 1}
		runtime.Gosched()
	}
}

var garbage *[4]uintptr
