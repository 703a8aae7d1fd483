package main

import "unsafe"

// A packed is an array off its boundary, in a structure of an odd size.
type packed[A any] struct {
	Tag   byte
	array A
	End   [2]byte
}

// blocks takes sizes on both sides of each limit between the compiler's ways to copy and clear.
func blocks() {
	for _, f := range []func(){
		array[[7]byte], array[[8]byte], array[[9]byte], array[[12]byte], array[[15]byte], array[[16]byte], array[[17]byte],
		array[[24]byte], array[[31]byte], array[[32]byte], array[[33]byte], array[[48]byte], array[[63]byte], array[[64]byte],
		array[[65]byte], array[[100]byte], array[[128]byte], array[[255]byte], array[[256]byte], array[[513]byte], array[[4100]byte],
		array[[8]uint16], array[[17]uint16], array[[32]uint16], array[[300]uint16], array[[40]bool],
	} {
		f()
	}
	eachPair([]int{256}, constantLengths)
}

func array[A comparable]() {
	block[A]()
	block[packed[A]]()
}

func block[T comparable]() {
	var zero T
	eachPair([]int{int(unsafe.Sizeof(zero))}, func(dst, src []byte) {
		d, s := unsafe.Pointer(&dst[0]), unsafe.Pointer(&src[0])
		if (uintptr(d)|uintptr(s))%unsafe.Alignof(zero) == 0 {
			move((*T)(d), (*T)(s))
			swap((*T)(d), (*T)(s))
			Sink = equal((*T)(d), (*T)(s))
			Sink = *(*T)(s)
			wipe((*T)(d))
		}
	})
}

//go:noinline
func move[T any](dst, src *T) { *dst = *src }

// swap goes through temporaries, arguments and results on the stack.
//
//go:noinline
func swap[T any](p, q *T) { *p, *q = identity(*q), identity(packed[T]{array: *p}).array }

//go:noinline
func identity[T any](x T) T { return x }

//go:noinline
func equal[T comparable](p, q *T) bool { return *p == *q }

//go:noinline
func wipe[T any](p *T) { *p = *new(T) }

// constantLengths has calls of memmove and memclr that the compiler replaces.
//
//go:noinline
func constantLengths(dst, src []byte) {
	var local [80]byte
	copy(local[1:], src[:64])
	copy(dst[:16], src)
	copy(dst[16:40], local[3:])
	copy(dst[40:], "a string that is long enough to be copied in quadwords")
	*(*[20]byte)(dst[100:]) = [20]byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20}
	clear(src[:16])
	clear(src[20:60])
	clear(src[64:256])
	Sink = append(dst[:200], "0123456789abcdefghijklmnopqrstuv"...)
}
