package main

//lint:file-ignore U1000 the generated half uses these

import (
	"math"
	"math/bits"
)

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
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

// spill makes its caller save every live value, and load it again.
//
//go:noinline
func spill() {}

// opaque hides where a value came from.
//
//go:noinline
func opaque[T any](x T) T { return x }
