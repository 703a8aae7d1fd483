package main

import (
	"encoding/binary"
	"unsafe"
)

// A memory is all that a generated function may load and store.
type memory struct {
	cells // new for each call
	digest
	tablesWritten bool
	tables        // new for each function
}

// Cells are few enough to digest after every call.
type cells struct {
	int8    [2]int8
	uint8   [2]uint8
	int16   [2]int16
	uint16  [2]uint16
	int32   [2]int32
	uint32  [2]uint32
	int64   [2]int64
	uint64  [2]uint64
	float32 [2]float32
	float64 [2]float64
	buf     [136]byte
}

func (c *cells) fill(s *source) {
	fillEdges(s, c.int8[:])
	fillEdges(s, c.uint8[:])
	fillEdges(s, c.int16[:])
	fillEdges(s, c.uint16[:])
	fillEdges(s, c.int32[:])
	fillEdges(s, c.uint32[:])
	fillEdges(s, c.int64[:])
	fillEdges(s, c.uint64[:])
	for i := range 2 {
		c.float32[i], c.float64[i] = float32(s.float()), s.float()
	}
	fill(s.next(), c.buf[:])
}

func (c *cells) addTo(d *digest) {
	for i := range 2 {
		d.add(uint64(uint8(c.int8[i]))<<40 | uint64(c.uint8[i])<<32 | uint64(uint16(c.int16[i]))<<16 | uint64(c.uint16[i]))
		d.add(uint64(c.int32[i])<<32 | uint64(c.uint32[i]))
		d.add(uint64(c.int64[i]))
		d.add(c.uint64[i])
		d.add(bits32(c.float32[i]))
		d.add(bits64(c.float64[i]))
	}
	d.addBytes(c.buf[:])
}

// Tables have room for a doubleword at any index of the type that names them.
// Those after byUint16 are out of reach of a 16-bit displacement.
type tables struct {
	byUint8  [1<<8 + 8]byte
	byUint16 [1<<16 + 8]byte
	int16s   [1 << 8]int16
	uint32s  [1 << 8]uint32
	int64s   [1 << 8]int64
}

func (t *tables) fill(s *source) {
	fill(s.next(), t.byUint8[:])
	fill(s.next(), t.byUint16[:])
	fillEdges(s, t.int16s[:])
	fillEdges(s, t.uint32s[:])
	fillEdges(s, t.int64s[:])
}

func (t *tables) addTo(d *digest) {
	d.addBytes(t.byUint8[:])
	d.addBytes(t.byUint16[:])
	addAll(d, t.int16s[:])
	addAll(d, t.uint32s[:])
	addAll(d, t.int64s[:])
}

func fillEdges[T integer](s *source, list []T) {
	for i := range list {
		list[i] = T(s.integer(8 * uint64(unsafe.Sizeof(list[i]))))
	}
}

//go:noinline
func fill[T integer](seed uint64, list []T) {
	s := source(seed)
	for i := range list {
		list[i] = T(s.next())
	}
}

type digest uint64

func (d *digest) add(x uint64) { *d = (*d>>29 ^ *d ^ digest(x) + 1) * golden }

func (d *digest) addBytes(b []byte) {
	for ; len(b) > 0; b = b[8:] {
		d.add(binary.BigEndian.Uint64(b))
	}
}

//go:noinline
func addAll[T integer](d *digest, values []T) {
	for _, x := range values {
		d.add(uint64(x))
	}
}
