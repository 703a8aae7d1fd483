// This is the fixed half of a random program. The test generates functions, and
// main prints a digest of what each computes from seeded inputs.
package main

//lint:file-ignore U1000 the generated half uses these

import (
	"math"
	"math/bits"
)

var functions []func(in *source, out *digest)

func main() {
	for i, f := range functions {
		in, out := source(i), digest(0)
		for range 100 {
			f(&in, &out)
		}
		println(out)
	}
}

const golden = 0x9e37_79b9_7f4a_7c15

// A source gives inputs, among which edge values are common.
type source uint64

func (s *source) next() uint64 {
	*s += golden
	hi, lo := bits.Mul64(uint64(*s), uint64(*s)^0xe703_7ed1_a0b4_28db)
	return hi ^ lo
}

//go:noinline
func (s *source) uint() uint64 {
	x, shift := s.next(), s.next()%64
	return [...]uint64{x, x, x >> shift, x % 70, 1 << shift, 1<<shift - 1, 1<<shift + 1, 1<<shift + 1<<shift>>24 + 1, 0}[s.next()%9]
}

//go:noinline
func (s *source) int() int64 { return int64(s.uint()) * (1 - int64(s.next()&2)) }

//go:noinline
func (s *source) float() float64 {
	sign := s.next() & (1 << 63)
	special := [...]uint64{0, 1, 0x7ff << 52, 0x7ff8 << 48, 0x3fdf_ffff_ffff_ffff, 0x4330 << 48, 0x432f_ffff_ffff_ffff, 0x36a << 52}
	return [...]float64{
		math.Float64frombits(s.next()), math.Float64frombits(special[s.next()%8] | sign), float64(math.Float32frombits(uint32(s.next()))),
		float64(s.int()), float64(s.int()) / 2, float64(s.int()) / 1024,
	}[s.next()%6]
}

func (s *source) bytes() (buf [132]byte) {
	fill(s, buf[:])
	return buf
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

//go:noinline
func fill[T integer](s *source, list []T) {
	for i := range list {
		list[i] = T(s.next())
	}
}

type digest uint64

//go:noinline
func (d *digest) add(values ...uint64) { addAll(d, values) }

//go:noinline
func addAll[T integer](d *digest, values []T) {
	for _, x := range values {
		*d = (*d>>29 ^ *d ^ digest(x) + 1) * golden
	}
}

// Processors differ in the sign and payload of a NaN, and in what a conversion
// out of range gives. The next four keep those out of the results.

func noNaN(x float64) float64 {
	if x != x {
		return 42
	}
	return x
}

func bits64(x float64) uint64 { return math.Float64bits(noNaN(x)) }

func bits32(x float32) uint64 {
	if x != x {
		return 42
	}
	return uint64(math.Float32bits(x))
}

func within[F float32 | float64](x, low, high F) F {
	if low < x && x < high {
		return x
	}
	return 0
}

func nonzero[T integer](x T) T {
	if x == 0 {
		return 1
	}
	return x
}

func toInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func mulHigh(x, y uint64) uint64 {
	hi, _ := bits.Mul64(x, y)
	return hi
}

func addCarry(x, y uint64) uint64 {
	sum, carry := bits.Add64(x, y, x&1)
	return sum ^ carry
}

func subBorrow(x, y uint64) uint64 {
	diff, borrow := bits.Sub64(x, y, y&1)
	return diff ^ borrow
}
