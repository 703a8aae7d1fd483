// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !ppc64.noaltivec && !purego

package aes

import "unsafe"

// AES on AltiVec keeps its tables in vector registers and looks them up with
// vperm, so that no address and no branch depends on a secret.
//
// vperm indexes 32 bytes, too few for the S-box, whose core is inversion in
// GF(2⁸). But that field is a plane over its subfield GF(2⁴): with θ outside
// the subfield, x = aθ + b, and
//
//	1/x = (a/N)θ¹⁶ + b/N, where N = x¹⁷ lies in the subfield.
//
// N/a² and N/b² depend only on a/b. So, in logarithms,
//
//	d = log a - log b
//	u = log(b/N) = log(b²/N)[d] - log b
//	v = log(N/a) = log(N/a²)[d] + log a
//
// and any affine function of 1/x is a table of u XORed with a table of v.
// Logarithms are 0 to 14, so a sum of two is a valid index without reduction.
// The logarithm of zero is 0xff, which saturating addition preserves and
// which selects entry 31.
//
// The state and the round keys stay encoded, with a and b as the nibbles of
// each byte, from the first round to the last. The idea of inverting over the
// subfield with vperm is from Hamburg, "Accelerating AES with Vector Permute
// Instructions", CHES 2009.

// A byteMap is an affine function f(x) = hi[x>>4] ^ lo[x&15].
type byteMap struct{ hi, lo [16]byte }

// An inverseMap is an affine function f(1/x) = u[u] ^ v[v].
type inverseMap struct{ u, v [32]byte }

// roundTables drive one direction of the cipher. The assembly loads the fields
// up to shiftRows into consecutive registers.
type roundTables struct {
	logA, negLogB [16]byte
	uOffset       [32]byte // log(b²/N), by d
	vOffset       [32]byte // log(N/a²), by d
	sbox, sbox3   inverseMap
	shiftRows     [16]byte

	encode, decode byteMap
}

// vectorTables is all that the assembly needs. Each field is whole vectors.
type vectorTables struct {
	enc, dec roundTables

	times4          byteMap  // 4x, in decryption's encoding
	recode, recode3 byteMap  // x and 3x, from encryption's encoding to decryption's
	rcon            [16]byte // the key schedule's round constants, encoded
	one             [4]uint32
}

// tableSpace has room to align the tables, which Go's types cannot ask for.
var tableSpace [unsafe.Sizeof(vectorTables{}) + 15]byte

//lint:ignore U1000 the assembly reads it
var tables = deriveTables((*vectorTables)(unsafe.Pointer(&tableSpace[-uintptr(unsafe.Pointer(&tableSpace))&15])))

// BatchSize is how many bytes cost little more to encrypt than one block does.
const BatchSize = BlockSize

// slicedKeys is empty, since the encoded round keys fit in blockExpanded.
type slicedKeys struct{}

//go:noescape
func expandKeyAsm(c *blockExpanded, key []byte)

//go:noescape
func encryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)

//go:noescape
func decryptAsm(c *blockExpanded, dst, src *[BlockSize]byte)

//go:noescape
func cbcEncryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)

//go:noescape
func cbcDecryptAsm(c *blockExpanded, dst, src *byte, blocks int, iv *[BlockSize]byte)

//go:noescape
func ctr32Asm(c *blockExpanded, dst, src *byte, blocks int, hi, lo uint64)

func (c *block) expandKey(key []byte)              { expandKeyAsm(&c.blockExpanded, key) }
func (c *block) encrypt(dst, src *[BlockSize]byte) { encryptAsm(&c.blockExpanded, dst, src) }
func (c *block) decrypt(dst, src *[BlockSize]byte) { decryptAsm(&c.blockExpanded, dst, src) }

func (c *block) encryptCBC(iv *[BlockSize]byte, dst, src []byte) {
	cbcEncryptAsm(&c.blockExpanded, &dst[0], &src[0], len(src)/BlockSize, iv)
}

func (c *block) decryptCBC(iv *[BlockSize]byte, dst, src []byte) {
	cbcDecryptAsm(&c.blockExpanded, &dst[0], &src[0], len(src)/BlockSize, iv)
}

func (c *block) xorCTR32(dst, src []byte, hi, lo uint64) {
	blocks := len(src) / BlockSize
	if blocks > 0 {
		ctr32Asm(&c.blockExpanded, &dst[0], &src[0], blocks, hi, lo)
	}
	if whole := blocks * BlockSize; whole < len(src) {
		var tail [BlockSize]byte
		copy(tail[:], src[whole:])
		ctr32Asm(&c.blockExpanded, &tail[0], &tail[0], 1, hi, Add32(lo, uint32(blocks)))
		copy(dst[whole:], tail[:])
	}
}

const (
	fieldOrder    = 255 // of the multiplicative group of GF(2⁸), which θ = 3 generates
	subfieldOrder = 15  // of that of GF(2⁴), which θ¹⁷ generates
	subfieldStep  = fieldOrder / subfieldOrder
	logZero       = 0xff
	zeroEntry     = logZero & 31
	sboxConstant  = 0x63
)

// double returns 2x in GF(2⁸).
func double(x byte) byte { return x<<1 ^ x>>7*(poly&0xff) }

func triple(x byte) byte { return double(x) ^ x }

// A field holds GF(2⁸) as powers of θ, and its encoding by nibbles.
type field struct {
	exp              [fieldOrder]byte
	log              [256]byte
	decoded, encoded [256]byte
}

// power returns θⁿ.
func (f *field) power(n int) byte { return f.exp[(n%fieldOrder+fieldOrder)%fieldOrder] }

func (f *field) init() {
	x := byte(1)
	for n := range f.exp {
		f.exp[n], f.log[x] = x, byte(n)
		x = triple(x)
	}
	// The bits of b stand for the first four powers of θ¹⁷, and those of a
	// for θ times the same.
	for bit := range 8 {
		basis := f.power(bit%4*subfieldStep + bit/4)
		for low, x := range f.decoded[:1<<bit] {
			code := byte(1<<bit | low)
			f.decoded[code], f.encoded[x^basis] = x^basis, code
		}
	}
}

func (m *byteMap) fill(f func(byte) byte) {
	zero := f(0)
	for n := range byte(16) {
		m.hi[n], m.lo[n] = f(n<<4)^zero, f(n)
	}
}

func (m *inverseMap) fill(gf *field, f func(byte) byte) {
	zero := f(0)
	for n := range subfieldOrder {
		m.u[n] = f(gf.power(n * subfieldStep))
		m.v[n] = f(gf.power(16-n*subfieldStep)) ^ zero
	}
	copy(m.u[subfieldOrder:], m.u[:subfieldOrder])
	copy(m.v[subfieldOrder:], m.v[:subfieldOrder])
	m.u[zeroEntry] = zero
}

// fillInversion fills the tables that take an encoded byte to u and v.
func (t *roundTables) fillInversion(gf *field) {
	t.logA[0], t.negLogB[0] = logZero, logZero
	for n := 1; n < 16; n++ {
		log := gf.log[gf.decoded[n]] / subfieldStep
		t.logA[n], t.negLogB[n] = log, (subfieldOrder-log)%subfieldOrder
	}
	for d := range 2*subfieldOrder - 1 {
		// N/b² is (θa/b + 1)¹⁷, and the subfield's logarithm of y¹⁷ is log y.
		norm := int(gf.log[gf.power(d*subfieldStep+1)^1])
		t.uOffset[d] = byte((fieldOrder - norm) % subfieldOrder)
		t.vOffset[d] = byte((fieldOrder + norm - 2*d) % subfieldOrder)
	}
	// If a is zero then b²/N is 1, and if b is zero then N/a² is θ¹⁷.
	t.uOffset[zeroEntry], t.vOffset[zeroEntry] = 0, 1
}

// fillCipher fills the tables for a cipher whose S-box is after(1/before(x)).
// before is affine and becomes part of the encoding; undo is its inverse.
// Round keys carry its constant. ShiftRows moves row r left by r*shift columns.
func (t *roundTables) fillCipher(gf *field, before, undo, after func(byte) byte, shift int) {
	zero := before(0)
	encode := func(x byte) byte { return gf.encoded[before(x)^zero] }
	t.encode.fill(encode)
	t.decode.fill(func(code byte) byte { return undo(gf.decoded[code]) })
	t.sbox.fill(gf, func(x byte) byte { return encode(after(x)) })
	t.sbox3.fill(gf, func(x byte) byte { return encode(triple(after(x))) })
	for i := range t.shiftRows {
		t.shiftRows[i] = byte(i+i%4*4*shift) % 16
	}
}

// deriveTables computes t from the definition of AES, and returns it.
func deriveTables(t *vectorTables) *vectorTables {
	var gf field
	gf.init()
	same := func(x byte) byte { return x }
	affine := func(x byte) byte {
		w := uint16(x)
		w ^= w<<1 ^ w<<2 ^ w<<3 ^ w<<4
		return byte(w^w>>8) ^ sboxConstant
	}
	unaffine := func(x byte) byte {
		w := uint16(x ^ sboxConstant)
		w = w<<1 ^ w<<3 ^ w<<6
		return byte(w ^ w>>8)
	}
	t.enc.fillInversion(&gf)
	t.dec = t.enc
	t.enc.fillCipher(&gf, same, same, affine, 1)
	t.dec.fillCipher(&gf, unaffine, affine, same, 3)

	t.times4.fill(func(code byte) byte {
		x := affine(gf.decoded[code]) ^ sboxConstant
		return gf.encoded[unaffine(double(double(x))^sboxConstant)]
	})
	t.recode.fill(func(code byte) byte { return gf.encoded[unaffine(gf.decoded[code])] })
	t.recode3.fill(func(code byte) byte { return gf.encoded[unaffine(triple(gf.decoded[code]))] })
	for i, x := range powx {
		t.rcon[i] = gf.encoded[x]
	}
	t.one[3] = 1
	return t
}
