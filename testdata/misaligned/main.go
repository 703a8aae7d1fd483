// Misaligned does everyday work on bytes at every offset, under the plugin of
// the same name. Only canary has a reason to use a floating-point or VSX
// register on an address that is off a word boundary.
package main

import "unsafe"

func main() {
	canary(&at(1, 32)[0])
	floats()
	blocks()
	byteRoutines()
	cryptoRoutines()
	handshakes()
}

// canary loads or stores at p in each form that the plugin must see.
func canary(p *byte)

// offsets is how many alignments there are, to a vector.
const offsets = 16

// Sink takes results, so that the compiler drops no work.
var Sink any

// at returns n bytes that start offset bytes after an aligned address.
func at(offset, n int) []byte {
	b := make([]byte, offsets+offset+n)
	Sink = &b[0] // on the heap, b never moves
	for i := range b {
		b[i] = byte(i % 251)
	}
	start := int(-uintptr(unsafe.Pointer(&b[0]))%offsets) + offset
	return b[start:][:n]
}

// eachPair calls f with two buffers of each size. Each starts at every offset, level with the other and not.
func eachPair(sizes []int, f func(dst, src []byte)) {
	for _, n := range sizes {
		for offset := range offsets {
			f(at(offset, n), at(offset, n))
			f(at(offset, n), at(0, n))
			f(at(0, n), at(offset, n))
		}
	}
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}
