package main

import (
	"math"
	"math/bits"
)

const golden = 0x9e37_79b9_7f4a_7c15

// A source gives inputs, among which edge values are common.
type source uint64

func (s *source) next() uint64 {
	*s += golden
	hi, lo := bits.Mul64(uint64(*s), uint64(*s)^0xe703_7ed1_a0b4_28db)
	return hi ^ lo
}

// integer returns a value for a type of the given width, in the low bits.
//
//go:noinline
func (s *source) integer(width uint64) uint64 {
	x, shift := s.next(), s.next()%width
	edges := [...]uint64{x, x, x, x >> (63 - shift), x % 70, x % 4, 1, 1 << (width - 1), 1 << shift, 1<<shift - 1, 1<<shift + 1, 1<<shift + 1<<shift>>24 + 1}
	return edges[s.next()%uint64(len(edges))] * (1 - s.next()&2)
}

//go:noinline
func (s *source) float() float64 {
	sign, whole := s.next()&(1<<63), float64(int64(s.integer(64)))
	special := [...]uint64{0, 1, 0x7ff << 52, 0x7ff8 << 48, 0x3fdf_ffff_ffff_ffff, 0x4330 << 48, 0x432f_ffff_ffff_ffff, 0x36a << 52}
	return [...]float64{
		math.Float64frombits(s.next()), math.Float64frombits(special[s.next()%8] | sign), float64(math.Float32frombits(uint32(s.next()))),
		whole, whole / 2, whole / 1024,
	}[s.next()%6]
}
