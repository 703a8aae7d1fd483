// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package mlkem

import (
	"bytes"
	"crypto/internal/fips140/sha3"
	"crypto/internal/impl"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"unsafe"
)

// upstream returns what f gives with upstream's code.
func upstream[T any](f func() T) T {
	impl.Select("mlkem", "")
	defer impl.Reset("mlkem")
	return f()
}

func rounds(short int) int {
	if testing.Short() {
		return short
	}
	return 50 * short
}

// extremes returns polynomials with coefficients from 0 to top: the square
// waves, which drive the sums of a transform to their bounds, and random ones.
func extremes(top fieldElement) []poly {
	rng := rand.New(rand.NewPCG(1, 2))
	var all []poly
	add := func(coefficient func(i int) fieldElement) {
		var p, mirrored poly
		for i := range p {
			p[i] = coefficient(i)
			mirrored[i] = top - p[i]
		}
		all = append(all, p, mirrored)
	}
	for bit := 1; bit <= 8; bit++ {
		add(func(i int) fieldElement { return fieldElement(i>>bit&1) * top })
	}
	for range rounds(8) {
		add(func(int) fieldElement { return fieldElement(rng.IntN(2)) * top })
		add(func(int) fieldElement { return fieldElement(rng.IntN(int(top) + 1)) })
	}
	return all
}

func residues(p poly) ringElement {
	for i := range p {
		p[i] %= q
	}
	return ringElement(p)
}

// everywhere calls f with a T at each alignment, in turn just after an unmapped
// page and just before one. It fails if f changes the memory around the T.
func everywhere[T any](t *testing.T, f func(*T)) {
	t.Helper()
	page, size := syscall.Getpagesize(), int(unsafe.Sizeof(*new(T)))
	usable := (size + 32 + page) / page * page
	all, err := syscall.Mmap(-1, 0, usable+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Munmap(all)
	memory, untouched := all[page:][:usable], bytes.Repeat([]byte{0xa5}, usable)
	if err := syscall.Mprotect(memory, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	for gap := 0; gap < 16; gap += int(unsafe.Alignof(*new(T))) {
		for _, at := range []int{gap, usable - size - gap} {
			copy(memory, untouched)
			f((*T)(unsafe.Pointer(&memory[at])))
			if copy(memory[at:][:size], untouched); !bytes.Equal(memory, untouched) {
				t.Fatalf("wrote outside a %T at offset %d", (*T)(nil), at)
			}
		}
	}
}

func bytesOf[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

func TestPPCTransforms(t *testing.T) {
	w := new(room).workspace()
	for _, p := range extremes(q + 2) {
		w.p = p
		forward(&w.p)
		if reduce(&w.p); nttElement(w.p) != ntt(residues(p)) {
			t.Fatalf("forward(%v) = %v", p, w.p)
		}
	}
	for _, p := range extremes(q - 1) {
		w.p = p
		if inverse(&w.p); ringElement(w.p) != inverseNTT(nttElement(p)) {
			t.Fatalf("inverse(%v) = %v", p, w.p)
		}
	}
}

func TestPPCDot(t *testing.T) {
	w, polys, next := new(room).workspace(), extremes(q-1), 0
	for _, rank := range []int{k, k1024} {
		for _, stride := range []int{1, rank} {
			everywhere(t, func(matrix *[k1024 * k1024]nttElement) {
				// The terms reach the end of the matrix that is near an unmapped
				// page. Half the time they are alike, so that their products add up.
				a, unlike := matrix[next%2*(len(matrix)-1-(rank-1)*stride):], next/2%2
				var want nttElement
				for i := range rank {
					b := polys[(next/3+i*unlike)%len(polys)]
					a[i*stride], w.p = nttElement(polys[(next+i*unlike)%len(polys)]), b
					forward(&w.p)
					prepare(&w.factors[i], &w.p)
					want = polyAdd(want, nttMul(a[i*stride], ntt(ringElement(b))))
				}
				if w.dot(rank, a, stride); nttElement(w.p) != want {
					t.Fatalf("rank %d, stride %d, at %p: got %v, want %v", rank, stride, a, w.p, want)
				}
				next++
			})
		}
	}
}

// sums returns polynomials that hold every sum of three coefficients.
func sums() []poly {
	all := make([]poly, (3*q+n)/n)
	for x := range len(all) * n {
		all[x%len(all)][x/len(all)] = fieldElement(min(x, 3*q))
	}
	return all
}

func TestPPCReduce(t *testing.T) {
	w := new(room).workspace()
	for _, p := range sums() {
		w.p = p
		if reduce(&w.p); ringElement(w.p) != residues(p) {
			t.Fatalf("reduce(%v) = %v", p, w.p)
		}
	}
}

// testCodec takes every sum through compress, and so every field through decompress.
func testCodec[B any](t *testing.T, bits uint8, compress func(*B, *poly), decompress func(*poly, *B)) {
	w, polys, next := new(room).workspace(), sums(), 0
	for next < len(polys) {
		everywhere(t, func(b *B) {
			w.p = polys[next%len(polys)]
			next++
			want := ringCompressAndEncode(nil, residues(w.p), bits)
			if compress(b, &w.p); !bytes.Equal(bytesOf(b), want) {
				t.Fatalf("compress%d(%v) = %x, want %x", bits, w.p, bytesOf(b), want)
			}
			if decompress(&w.p, b); ringElement(w.p) != ringDecodeAndDecompress(want, bits) {
				t.Fatalf("decompress%d(%x) = %v", bits, want, w.p)
			}
		})
	}
}

func TestPPCCompression(t *testing.T) {
	testCodec(t, 1, compress1, decompress1)
	testCodec(t, 4, compress4, decompress4)
	testCodec(t, 5, compress5, decompress5)
	testCodec(t, 10, compress10, decompress10)
	testCodec(t, 11, compress11, decompress11)
}

func TestPPCEncoding(t *testing.T) {
	polys, next := sums(), 0
	everywhere(t, func(b *[encodingSize12]byte) {
		f := nttElement(residues(polys[next]))
		next++
		want := upstream(func() []byte { return polyByteEncode(nil, f) })
		if encode12(b, &f); !bytes.Equal(b[:], want) {
			t.Fatalf("encode12(%v) = %x, want %x", f, *b, want)
		}
		if got, err := polyByteDecode[nttElement](b[:]); err != nil || got != f {
			t.Fatalf("decoded %x as %v, %v", *b, got, err)
		}
	})
	for x := range 1 << 12 {
		var f nttElement
		f[x%n] = fieldElement(x)
		if _, err := polyByteDecode[nttElement](polyByteEncode(nil, f)); (err == nil) != (x < q) {
			t.Fatalf("decoding %d: %v", x, err)
		}
	}
}

func TestPPCAcceptReduced(t *testing.T) {
	for first := 0; first < 1<<12; first += blockCandidates {
		var candidates nttElement
		for i := range blockCandidates {
			candidates[i] = fieldElement((first + i) * 1237 % (1 << 12)) // each value, in a mixed order
		}
		b := upstream(func() []byte { return polyByteEncode(nil, candidates) })
		want := slices.DeleteFunc(candidates[:blockCandidates], func(x fieldElement) bool { return x >= q })
		var got [blockCandidates]fieldElement
		if count := acceptReduced(&got, (*[xofBlockSize]byte)(b)); !slices.Equal(got[:count], want) {
			t.Fatalf("accepted %v of %x, want %v", got[:count], b, want)
		}
	}
}

func TestPPCSampling(t *testing.T) {
	w, seed := new(room).workspace(), make([]byte, 32)
	// One element of a matrix in about 120 needs a fourth block of SHAKE.
	for i := range rounds(256) {
		seed[0] = byte(i >> 8)
		if got := sampleNTT(seed, byte(i), 7); got != upstream(func() nttElement { return sampleNTT(seed, byte(i), 7) }) {
			t.Fatalf("sampleNTT(%x, %d, 7) = %v", seed, byte(i), got)
		}
		w.p.sampleNoise(seed, i)
		if residues(w.p) != samplePolyCBD(seed, byte(i)) || slices.Min(w.p[:]) < q-2 || slices.Max(w.p[:]) > q+2 {
			t.Fatalf("sampleNoise(%x, %d) = %v", seed, byte(i), w.p)
		}
	}
}

// TestPPCKEM compares keys, ciphertexts and messages, also those of ciphertexts that no one encrypted.
func TestPPCKEM(t *testing.T) {
	random := sha3.NewShake128()
	for range rounds(3) {
		var d, z, m [32]byte
		var forged [CiphertextSize1024]byte
		for _, b := range [][]byte{d[:], z[:], m[:], forged[:]} {
			random.Read(b)
		}
		transcript := func() [][]byte {
			dk, dk1024 := GenerateKeyInternal768(&d, &z), GenerateKeyInternal1024(&d, &z)
			key, c := dk.EncapsulationKey().EncapsulateInternal(&m)
			key1024, c1024 := dk1024.EncapsulationKey().EncapsulateInternal(&m)
			return [][]byte{
				bytesOf(dk), key, c, kemDecaps(dk, (*[CiphertextSize768]byte)(c)),
				pkeDecrypt(&dk.decryptionKey, (*[CiphertextSize768]byte)(forged[:])),
				bytesOf(dk1024), key1024, c1024, kemDecaps1024(dk1024, (*[CiphertextSize1024]byte)(c1024)),
				pkeDecrypt1024(&dk1024.decryptionKey1024, &forged),
			}
		}
		got := transcript()
		for i, want := range upstream(transcript) {
			if !bytes.Equal(got[i], want) {
				t.Fatalf("seed %x, item %d: got %x, want %x", d, i, got[i], want)
			}
		}
	}
}
