package checks

// #include "calls.h"
import "C"

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"syscall"
	"unsafe"
)

// arguments passes and returns a value of every class, in both directions.
func arguments() bool {
	var text [16]C.char
	_, err := C.failWith(C.int(syscall.EDOM))
	return C.mix(1<<40, 0.5, 0.25) == 1<<40+0.75 &&
		C.narrow(-1, 255, -2, 65535, -3, 1<<32-1, true) == -1+255-2+65535-3+1<<32-1+1 &&
		C.tenLongs(1, 2, 3, 4, 5, 6, 7, 8, 9, 1) == 1234567891 &&
		C.fifteenFloats(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6) == 123456789123456 &&
		C.turnTiny(C.Tiny{1, 2, 3}) == C.Tiny{2, 3, 1} &&
		C.turnPair(C.Pair{1, -2}) == C.Pair{-2, 1} &&
		C.turnFloats(C.Floats{1, 2, 3}) == C.Floats{2, 3, 1} &&
		C.turnLarge(11, C.Large{[12]C.long{11: 5}, 0.5}) == C.Large{[12]C.long{5}, -0.5} &&
		C.square(1+2i) == -3+4i &&
		C.format(&text[0], C.size_t(len(text)), -7, 0.25) == 7 && C.GoString(&text[0]) == "-7 0.25" &&
		err == syscall.EDOM &&
		C.callGoWithEveryClass() == 1
}

//export goEveryClass
func goEveryClass(a C.schar, b C.float, c C.Tiny, d C.Floats, e C.Large, f C.long, g C.double) (C.long, C.double) {
	return C.long(a) + C.long(c.c) + e.n[11] + f, C.double(b) + C.double(d.z) + g
}

// pointers has C call a function that Go points to, and its library call Go.
func pointers() bool {
	text := [...]C.char{'1', 0}
	numbers := []C.long{3, -1, 2}
	C.sortByGo(&numbers[0], C.size_t(len(numbers)))
	return C.parseBy(C.Parser(C.firstDigit), &text[0]) == 1 && slices.Equal(numbers, []C.long{-1, 2, 3})
}

//export goCompare
func goCompare(a, b unsafe.Pointer) C.int { return C.int(cmp.Compare(*(*C.long)(a), *(*C.long)(b))) }

func threads() bool { return C.callBackFromThreads(4) == 4*100*7 }

// goCallback returns its argument, by way of the scratch slot, the vector unit and the collector.
//
//export goCallback
func goCallback(n C.long) C.long {
	big := make([]byte, 1<<16)
	big[len(big)-1] = byte(math.Sqrt(float64(n * n)))
	copy(big, big[1:])
	runtime.Gosched()
	return C.long(big[len(big)-2])
}
