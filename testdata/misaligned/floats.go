package main

import (
	"encoding/binary"
	"math"
)

// A message has its floating-point numbers on no boundary.
type message struct {
	Tag    byte
	double [8]byte
	single [4]byte
}

var global struct {
	_ uint64
	message
}

func floats() {
	b := at(0, 64)
	for i := range offsets {
		f := float64(i) + 0.5
		put64(b, i, f)
		put32(b, i, float32(f))
		Sink = atStart(b[i:], b[i+8:], f)
		Sink = get64(b, i) + float64(get32(b, i))
		Sink = atFixedOffsets((*[32]byte)(b[i:]), f)
		Sink = appendBoth(b[:i], f)
		Sink = throughMessages(f)
		must(binary.Encode(b[i:], binary.BigEndian, []float64{f, -f}))
		must(binary.Decode(b[i:], binary.BigEndian, &f))
	}
}

//go:noinline
func put64(b []byte, i int, f float64) {
	binary.BigEndian.PutUint64(b[i:], math.Float64bits(f))
	binary.LittleEndian.PutUint64(b[i+8:], math.Float64bits(f*f))
}

//go:noinline
func put32(b []byte, i int, f float32) {
	binary.BigEndian.PutUint32(b[i:], math.Float32bits(f))
	binary.LittleEndian.PutUint32(b[i+4:], math.Float32bits(f*f))
}

//go:noinline
func get64(b []byte, i int) float64 {
	return math.Float64frombits(binary.BigEndian.Uint64(b[i:])) + math.Float64frombits(binary.LittleEndian.Uint64(b[i+8:]))
}

//go:noinline
func get32(b []byte, i int) float32 {
	return math.Float32frombits(binary.BigEndian.Uint32(b[i:])) + math.Float32frombits(binary.LittleEndian.Uint32(b[i+4:]))
}

// atStart needs no index register.
//
//go:noinline
func atStart(double, single []byte, f float64) float64 {
	sum := math.Float64frombits(binary.BigEndian.Uint64(double)) + float64(math.Float32frombits(binary.BigEndian.Uint32(single)))
	binary.BigEndian.PutUint64(double, math.Float64bits(f))
	binary.BigEndian.PutUint32(single, math.Float32bits(float32(f)))
	return sum
}

// atFixedOffsets also converts between integers and floating point, which takes the same registers.
//
//go:noinline
func atFixedOffsets(b *[32]byte, f float64) float64 {
	sum := math.Float64frombits(binary.BigEndian.Uint64(b[8:])) + float64(math.Float32frombits(binary.BigEndian.Uint32(b[4:])))
	sum += float64(int64(binary.BigEndian.Uint64(b[16:]))) + float64(int32(binary.BigEndian.Uint32(b[24:])))
	binary.BigEndian.PutUint64(b[0:], math.Float64bits(f))
	binary.BigEndian.PutUint32(b[8:], math.Float32bits(float32(f)))
	binary.BigEndian.PutUint64(b[16:], uint64(int64(f)))
	binary.BigEndian.PutUint32(b[24:], uint32(int32(f)))
	return sum
}

//go:noinline
func appendBoth(b []byte, f float64) []byte {
	b = binary.BigEndian.AppendUint64(b, math.Float64bits(f))
	return binary.BigEndian.AppendUint32(b, math.Float32bits(float32(f)))
}

// throughMessages stores and loads at addresses that the compiler knows: in a global and on the stack.
//
//go:noinline
func throughMessages(f float64) float64 {
	var local message
	binary.BigEndian.PutUint64(local.double[:], math.Float64bits(f))
	binary.BigEndian.PutUint32(local.single[:], math.Float32bits(float32(f)))
	binary.BigEndian.PutUint64(global.double[:], math.Float64bits(f*f))
	local = identity(local)
	return math.Float64frombits(binary.BigEndian.Uint64(local.double[:])) + float64(math.Float32frombits(binary.BigEndian.Uint32(local.single[:]))) +
		math.Float64frombits(binary.BigEndian.Uint64(global.double[:]))
}
