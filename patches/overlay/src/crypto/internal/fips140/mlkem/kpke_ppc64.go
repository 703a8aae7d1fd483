// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package mlkem

// K-PKE for both parameter sets, which the length of t or s tells apart. Keys
// keep upstream's form.

import (
	"crypto/internal/fips140/sha3"
	"crypto/internal/impl"
	"errors"
	"unsafe"
)

var useGOPPC = true

func init() { impl.Register("mlkem", "GOPPC", &useGOPPC) }

// sampleNoise is samplePolyCBD.
func (p *poly) sampleNoise(seed []byte, counter int) {
	var input [33]byte
	*(*[32]byte)(input[:]), input[32] = [32]byte(seed), byte(counter)
	prf := sha3.NewShake256()
	prf.Write(input[:])
	var b [noiseSize]byte
	prf.Read(b[:])
	spreadNoise(p, &b)
}

// dot sets w.p to the sum of w.factors[i] times a[i×stride], for i below rank.
func (w *workspace) dot(rank int, a []nttElement, stride int) {
	_ = &a[(rank-1)*stride]
	if bytes := uintptr(stride) * unsafe.Sizeof(a[0]); rank == k {
		dot3(&w.p, &a[0], bytes, &w.factors)
	} else {
		dot4(&w.p, &a[0], bytes, &w.factors)
	}
}

// keyGenGOPPC is the part of kemKeyGen that follows the sampling of a.
func keyGenGOPPC(t, s, a []nttElement, h *[32]byte, ρ, σ []byte) {
	w, rank := new(room).workspace(), len(t)
	for i := range s {
		w.p.sampleNoise(σ, i)
		forward(&w.p)
		prepare(&w.factors[i], &w.p)
		reduce(&w.p)
		s[i] = nttElement(w.p)
	}
	H := sha3.New256()
	for i := range t {
		w.e.sampleNoise(σ, rank+i)
		forward(&w.e)
		reduce(&w.e)
		w.dot(rank, a[i*rank:], 1)
		w.p.add(&w.e)
		reduce(&w.p)
		t[i] = nttElement(w.p)

		var b [encodingSize12]byte
		encode12(&b, &t[i])
		H.Write(b[:])
	}
	H.Write(ρ)
	H.Sum(h[:0])
}

// encryptGOPPC is pkeEncrypt. It fills and returns c.
func encryptGOPPC(c []byte, t, a []nttElement, m *[messageSize]byte, rnd []byte) []byte {
	w, rank := new(room).workspace(), len(t)
	for i := range rank {
		w.p.sampleNoise(rnd, i)
		forward(&w.p)
		prepare(&w.factors[i], &w.p)
	}
	noisyProduct := func(a []nttElement, stride, counter int) {
		w.dot(rank, a, stride)
		inverse(&w.p)
		w.e.sampleNoise(rnd, counter)
		w.p.add(&w.e)
	}
	for i := range rank {
		noisyProduct(a[i:], rank, rank+i)
		if rank == k {
			compress10((*[encodingSize10]byte)(c[i*encodingSize10:]), &w.p)
		} else {
			compress11((*[encodingSize11]byte)(c[i*encodingSize11:]), &w.p)
		}
	}
	noisyProduct(t, 1, 2*rank)
	decompress1(&w.e, m)
	w.p.add(&w.e)
	if rank == k {
		compress4((*[encodingSize4]byte)(c[k*encodingSize10:]), &w.p)
	} else {
		compress5((*[encodingSize5]byte)(c[k1024*encodingSize11:]), &w.p)
	}
	return c
}

// decryptGOPPC is pkeDecrypt.
func decryptGOPPC(s []nttElement, c []byte) []byte {
	w, rank := new(room).workspace(), len(s)
	for i := range rank {
		if rank == k {
			decompress10(&w.p, (*[encodingSize10]byte)(c[i*encodingSize10:]))
		} else {
			decompress11(&w.p, (*[encodingSize11]byte)(c[i*encodingSize11:]))
		}
		forward(&w.p)
		prepare(&w.factors[i], &w.p)
	}
	if rank == k {
		decompress4(&w.e, (*[encodingSize4]byte)(c[k*encodingSize10:]))
	} else {
		decompress5(&w.e, (*[encodingSize5]byte)(c[k1024*encodingSize11:]))
	}
	w.dot(rank, s, 1)
	inverse(&w.p)
	w.p.negate()
	w.p.add(&w.e)
	m := new([messageSize]byte)
	compress1(m, &w.p)
	return m[:]
}

// sampleNTTGOPPC is sampleNTT.
func sampleNTTGOPPC(rho []byte, ii, jj byte) nttElement {
	var input [34]byte
	*(*[32]byte)(input[:]), input[32], input[33] = [32]byte(rho), ii, jj
	xof := sha3.NewShake128()
	xof.Write(input[:])
	var accepted [n + blockCandidates]fieldElement
	var b [xofBlockSize]byte
	for count := 0; count < n; {
		xof.Read(b[:])
		count += acceptReduced((*[blockCandidates]fieldElement)(accepted[count:]), &b)
	}
	return nttElement(accepted[:n])
}

// byteEncodeGOPPC is polyByteEncode.
func byteEncodeGOPPC(b []byte, f nttElement) []byte {
	out, tail := sliceForAppend(b, encodingSize12)
	encode12((*[encodingSize12]byte)(tail), &f)
	return out
}

// byteDecodeGOPPC is polyByteDecode, for b of the right length.
func byteDecodeGOPPC[T ~[n]fieldElement](b []byte) (T, error) {
	var f nttElement
	if decode12(&f, (*[encodingSize12]byte)(b)) == 0 {
		return T{}, errors.New("mlkem: invalid polynomial encoding")
	}
	return T(f), nil
}
