// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package mlkem

import "unsafe"

// A poly is a polynomial that is aligned to 16 bytes. Its coefficients are
// reduced only where a routine says so. Whoever changes what is passed from one
// routine to another must tell their generator, which checks the ranges.
type poly [n]fieldElement

// A factor is a transformed polynomial in the form that dot3 and dot4 multiply by.
type factor [2]poly

// A workspace holds every operand that must be aligned.
type workspace struct {
	factors [k1024]factor
	p, e    poly
}

// A room has space for an aligned workspace. A stack moves by a multiple of 16
// bytes, so one that is there stays aligned.
type room [unsafe.Sizeof(workspace{}) + 15]byte

func (r *room) workspace() *workspace {
	return (*workspace)(unsafe.Pointer(&r[-uintptr(unsafe.Pointer(r))%16]))
}

func (p *poly) doublewords() *[n / 4]uint64 { return (*[n / 4]uint64)(unsafe.Pointer(p)) }

// add adds e to p, without reducing. Neither may come straight from forward.
func (p *poly) add(e *poly) {
	x, y := p.doublewords(), e.doublewords()
	for i := 0; i < len(x); i += 2 {
		x[i], x[i+1] = x[i]+y[i], x[i+1]+y[i+1]
	}
}

// negate sets p, which is reduced, to q-p.
func (p *poly) negate() {
	x := p.doublewords()
	for i := range x {
		x[i] = q*0x0001_0001_0001_0001 - x[i]
	}
}

// forward is ntt, for coefficients up to q+2. Only prepare and reduce can take its result.
//
//go:noescape
func forward(p *poly)

// inverse is inverseNTT. Its operand and its result are reduced.
//
//go:noescape
func inverse(p *poly)

// reduce reduces a result of forward or add.
//
//go:noescape
func reduce(p *poly)

// prepare makes a factor of a result of forward.
//
//go:noescape
func prepare(f *factor, p *poly)

// dot3 and dot4 set p to the reduced sum of so many products, as by nttMul, of
// f[i] and the element that is i×stride bytes past a.
//
//go:noescape
func dot3(p *poly, a *nttElement, stride uintptr, f *[k1024]factor)

//go:noescape
func dot4(p *poly, a *nttElement, stride uintptr, f *[k1024]factor)

// noiseSize is the length of the PRF's output for one polynomial.
const noiseSize = n / 2

// spreadNoise is the arithmetic of samplePolyCBD. Its results are from q-2 to q+2.
//
//go:noescape
func spreadNoise(p *poly, b *[noiseSize]byte)

// A block of SHAKE128 holds so many 12-bit candidates.
const (
	xofBlockSize    = 168
	blockCandidates = xofBlockSize * 8 / 12
)

// acceptReduced puts the candidates that are below q at the start of p, and
// counts them. Its addresses depend on b, which is public.
//
//go:noescape
func acceptReduced(p *[blockCandidates]fieldElement, b *[xofBlockSize]byte) (count int)

//go:noescape
func encode12(b *[encodingSize12]byte, p *nttElement)

// decode12 returns 1 if every coefficient is reduced, and otherwise 0.
//
//go:noescape
func decode12(p *nttElement, b *[encodingSize12]byte) (valid int)

// The rest are ringCompressAndEncode, for the sum of up to three polynomials,
// and ringDecodeAndDecompress.

//go:noescape
func compress1(b *[encodingSize1]byte, p *poly)

//go:noescape
func decompress1(p *poly, b *[encodingSize1]byte)

//go:noescape
func compress4(b *[encodingSize4]byte, p *poly)

//go:noescape
func decompress4(p *poly, b *[encodingSize4]byte)

//go:noescape
func compress5(b *[encodingSize5]byte, p *poly)

//go:noescape
func decompress5(p *poly, b *[encodingSize5]byte)

//go:noescape
func compress10(b *[encodingSize10]byte, p *poly)

//go:noescape
func decompress10(p *poly, b *[encodingSize10]byte)

//go:noescape
func compress11(b *[encodingSize11]byte, p *poly)

//go:noescape
func decompress11(p *poly, b *[encodingSize11]byte)
